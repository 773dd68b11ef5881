local players, listed, lapses, unlisted = unpack(KEYS)

-- Without a time, they are provisional.
local function place(player, rating, until_ms)
  if until_ms == '' or redis.call('SISMEMBER', unlisted, player) == 1 then
    redis.call('ZREM', listed, player)
    redis.call('ZREM', lapses, player)
  else
    redis.call('ZADD', listed, rating, player)
    redis.call('ZADD', lapses, until_ms, player)
  end
end
