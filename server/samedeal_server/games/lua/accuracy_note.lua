local accuracy, player = unpack(KEYS)
local game, started_ms, entry = unpack(ARGV)
if redis.call('EXISTS', player) == 0 then return end

for _, noted in ipairs(redis.call('ZRANGEBYSCORE', accuracy, started_ms, started_ms)) do
  if noted == entry then return end
  if noted:match('^%S+') == game then redis.call('ZREM', accuracy, noted) end
end
redis.call('ZADD', accuracy, started_ms, entry)
redis.call('ZREMRANGEBYRANK', accuracy, 0, -limits.ACCURACY_GAMES - 1)
