--include _log
--include _daily
local game = KEYS[9]
local start, tail, entry, player, packed, action_count, win = unpack(ARGV)

if not ends_at(game, start, tail) then return 'conflict' end
if redis.call('HEXISTS', deal, 'closed') == 1 then return 'closed' end
redis.call('APPEND', game, entry)
if packed ~= '' then
  local before = redis.call('ZSCORE', board, player)
  redis.call('ZADD', before and board or hidden, packed, player)
  if before then redis.call('ZINCRBY', week, points(packed) - points(before), player) end
  if action_count ~= '' then redis.call('HSET', actions, player, action_count) end
end
if win ~= '' then redis.call(win == 'retry' and 'HSETNX' or 'HSET', wins, player, win) end
redis.call('INCR', version)
return 'stored'
