--include _guard
local entrants, outside = KEYS[2], KEYS[3] -- and then each round's rows
local step, player, now_ms = unpack(ARGV, 2)
local is_entrant, why = redis.call('ZSCORE', entrants, player), redis.call('HGET', outside, player)

local function has_played()
  for key = 4, #KEYS do
    if redis.call('HEXISTS', KEYS[key], player) == 1 then return true end
  end
end

if step == 'enter' then
  if why == 'removed' then return 'removed' end
  if not is_entrant and redis.call('ZCARD', entrants) >= limits.ENTRANTS then return 'full' end
  redis.call('ZADD', entrants, 'NX', now_ms, player)
  redis.call('HDEL', outside, player)
elseif not is_entrant then
  return 'absent'
elseif step == 'remove' then
  redis.call('HSET', outside, player, 'removed')
elseif step == 'readmit' then
  if why == 'removed' then redis.call('HDEL', outside, player) end
elseif step == 'give up' or has_played() then
  redis.call('HSETNX', outside, player, 'left')
elseif not why then
  redis.call('ZREM', entrants, player)
end
count('entries')
return 'done'
