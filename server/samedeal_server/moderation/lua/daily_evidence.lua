--include _daily
-- Some players' games and all that follows from them, at one instant.
-- KEYS[9] to KEYS[15] are the week's boards, and each player's game follows.
local rows = {}
for n, player in ipairs(ARGV) do
  local sum = false
  for day = 9, 15 do
    local result = redis.call('ZSCORE', KEYS[day], player)
    if result then sum = (sum or 0) + points(result) end
  end
  rows[n] = {
    redis.call('GET', KEYS[15 + n]), redis.call('HGET', wins, player),
    redis.call('SISMEMBER', previewed, player), redis.call('ZSCORE', board, player),
    redis.call('ZSCORE', hidden, player), redis.call('ZSCORE', week, player), sum,
    redis.call('HGET', actions, player),
  }
end
return { redis.call('HGET', deal, 'seed'), redis.call('HEXISTS', deal, 'void'), rows }
