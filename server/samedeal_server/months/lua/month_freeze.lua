local group, months, departures = unpack(KEYS)
local month, frozen, closes_ms = unpack(ARGV)

if redis.call('EXISTS', group) == 0 then return end
redis.call('HSETNX', months, month, frozen)
redis.call('ZREMRANGEBYSCORE', departures, '-inf', '(' .. closes_ms)
local kept = redis.call('HKEYS', months)
table.sort(kept)
for n = 1, #kept - limits.MONTHS_PER_GROUP do redis.call('HDEL', months, kept[n]) end
