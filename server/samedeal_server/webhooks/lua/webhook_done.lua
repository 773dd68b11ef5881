-- End a turn, and drop its notice unless that is ''. Gives 0 if the hook was changed meanwhile.
local hook, outbox = unpack(KEYS)
local turn, notice = unpack(ARGV, 1, 2)

if redis.call('HGET', hook, 'turn') ~= turn then return 0 end
redis.call('HSET', hook, unpack(ARGV, 3))
redis.call('LREM', outbox, 1, notice)
if redis.call('HGET', hook, 'problem') == 'gone' then redis.call('DEL', outbox) end
return 1
