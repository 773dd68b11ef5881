--include _log
local terms, rows, game = unpack(KEYS)
local round, player, now_ms, start, tail, entry, row = unpack(ARGV)

local closed, final = unpack(redis.call('HMGET', terms, 'closed ' .. round, 'final'))
local ends_ms = string.match(redis.call('HGET', rows, player) or '0', '%d+$')
if closed or final or tonumber(now_ms) >= tonumber(ends_ms) or not ends_at(game, start, tail) then
  return 'conflict'
end
redis.call('APPEND', game, entry)
if row ~= '' then
  redis.call('HSET', rows, player, row)
  redis.call('HINCRBY', terms, 'rows ' .. round, 1)
  redis.call('HINCRBY', terms, 'version', 1)
end
return 'stored'
