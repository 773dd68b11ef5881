-- A player who has deleted themselves, or a group that is gone, must get no new key.
local owner, list = unpack(KEYS)
if redis.call('EXISTS', owner) == 1 then redis.call('ZADD', list, 'NX', ARGV[1], ARGV[2]) end
