local deal, board, hidden = unpack(KEYS)
local player = ARGV[1]
local packed = redis.call('ZSCORE', board, player)
if not packed then
  local is_hidden = redis.call('ZSCORE', hidden, player) and redis.call('HEXISTS', deal, 'void') == 0
  return is_hidden and 'hidden'
end
return {
  redis.call('ZCOUNT', board, '(' .. packed, '+inf'),
  redis.call('ZCOUNT', board, '-inf', '(' .. packed),
  redis.call('ZCARD', board),
}
