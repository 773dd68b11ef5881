-- Rename a player, unless an admin has barred another name since the caller checked this one.
local name, barred = unpack(ARGV)

if redis.call('EXISTS', KEYS[1]) == 0 then return 1 end
if (redis.call('HGET', KEYS[1], 'barred_names') or '') ~= barred then return 0 end
redis.call('HSET', KEYS[1], 'name', name, 'named', 1)
return 1
