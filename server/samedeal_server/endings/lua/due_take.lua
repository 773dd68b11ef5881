-- Those that are due are put off, so that other processes leave them alone unless we die.
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, thing in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], thing) end
return due
