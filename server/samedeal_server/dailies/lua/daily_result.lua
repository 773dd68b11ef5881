-- A player's row, hidden or not; whether they won in time; and whether that is final.
local deal, board, hidden, wins = unpack(KEYS)
local player = ARGV[1]
return {
  redis.call('ZSCORE', board, player) or redis.call('ZSCORE', hidden, player),
  redis.call('HEXISTS', wins, player), redis.call('HEXISTS', deal, 'closed'),
}
