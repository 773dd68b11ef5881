local races, placings = unpack(KEYS)
-- A player who has deleted themselves has no races, and must get no new key.
if redis.call('ZSCORE', races, ARGV[1]) then redis.call('HSET', placings, ARGV[1], ARGV[2]) end
