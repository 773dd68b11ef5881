-- Both at one instant, so that no result is missed on its way from one to the other.
local _, _, unsettled, totals = unpack(KEYS)
return { redis.call('HGETALL', totals), redis.call('SMEMBERS', unsettled) }
