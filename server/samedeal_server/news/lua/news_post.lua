local player, news = unpack(KEYS)
if redis.call('EXISTS', player) == 0 then return end -- they have deleted themselves
redis.call('ZADD', news, 'NX', ARGV[1], ARGV[2])
redis.call('ZREMRANGEBYRANK', news, 0, -limits.NEWS_PER_PLAYER - 1)
