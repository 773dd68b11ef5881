--include _results
local daily = ARGV[1]
if redis.call('HSET', dailies, daily, '') == 1 then count(daily, 'played') end
redis.call('SADD', unsettled, daily)
return redis.call('SCARD', unsettled)
