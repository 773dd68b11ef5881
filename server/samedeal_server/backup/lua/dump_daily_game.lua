-- A game's log and expiry, and what it has put on the boards, at one instant.
local game, board, hidden, wins, actions = unpack(KEYS)
local player = ARGV[1]
return {
  redis.call('GET', game), redis.call('PEXPIRETIME', game),
  redis.call('ZSCORE', board, player), redis.call('ZSCORE', hidden, player),
  redis.call('HGET', wins, player), redis.call('HGET', actions, player),
}
