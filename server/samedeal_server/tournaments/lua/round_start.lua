--include _guard
local entrants, outside, rows, game = unpack(KEYS, 2)
local round, player, header, row = unpack(ARGV, 2)

if redis.call('EXISTS', game) == 1 then return 'changed' end
if not redis.call('ZSCORE', entrants, player) or redis.call('HEXISTS', outside, player) == 1 then
  return 'changed'
end
redis.call('SET', game, header)
redis.call('HSET', rows, player, row)
count('rows ' .. round)
return 'done'
