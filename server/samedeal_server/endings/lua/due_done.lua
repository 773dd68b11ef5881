-- If it was brought forward while we looked at it, it must be looked at again.
local thing, taken_until, next_ms = unpack(ARGV)
if tonumber(redis.call('ZSCORE', KEYS[1], thing)) ~= tonumber(taken_until) then return end
if next_ms == '' then redis.call('ZREM', KEYS[1], thing) else redis.call('ZADD', KEYS[1], next_ms, thing) end
