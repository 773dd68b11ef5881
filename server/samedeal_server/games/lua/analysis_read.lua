local stamp, first, count = unpack(ARGV)
if redis.call('LINDEX', KEYS[1], 0) ~= stamp then return {} end
return redis.call('LRANGE', KEYS[1], first + 1, first + count)
