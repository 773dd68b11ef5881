--include _daily

-- Put a result on the board or among the hidden rows, and add up the player's week again.
-- KEYS[9] to KEYS[15] are the week's boards.
local function place(player, packed, hide)
  hide = hide or redis.call('HEXISTS', deal, 'void') == 1
    or redis.call('SISMEMBER', previewed, player) == 1
  redis.call('ZADD', hide and hidden or board, packed, player)
  redis.call('ZREM', hide and board or hidden, player)
  local sum
  for day = 9, 15 do
    local result = redis.call('ZSCORE', KEYS[day], player)
    if result then sum = (sum or 0) + points(result) end
  end
  if sum then redis.call('ZADD', week, sum, player) else redis.call('ZREM', week, player) end
  redis.call('INCR', version)
end

local function place_again(player, hide)
  local packed = redis.call('ZSCORE', board, player) or redis.call('ZSCORE', hidden, player)
  if packed then place(player, packed, hide) end
end
