--include _log
--include _race
local game = KEYS[7]
local player, start, tail, entry, row, settled_ms = unpack(ARGV, 2)

advance()
if status ~= 'running' or waits or not is_playing(player) or not ends_at(game, start, tail) then
  return 'conflict'
end
redis.call('APPEND', game, entry)
-- A game that stays stuck keeps the time at which it first was.
if settled_ms == '+inf' then
  redis.call('ZADD', settled, settled_ms, player)
else
  redis.call('ZADD', settled, 'LT', settled_ms, player)
end
if redis.call('HGET', rows, player) ~= row then
  redis.call('HSET', rows, player, row)
  changed()
end
return 'stored'
