--include _place
local game = KEYS[16]
local player, hide, packed, seed, header = unpack(ARGV)

if redis.call('EXISTS', game) == 1 then return 'started' end
if redis.call('HGET', deal, 'seed') ~= seed then return 'replaced' end
if packed == '' then
  redis.call('SET', game, header)
elseif redis.call('HEXISTS', deal, 'closed') == 1 then
  return 'closed'
else
  redis.call('SET', game, header)
  place(player, packed, hide == '1')
  redis.call('HINCRBY', deal, 'games', 1)
end
redis.call('HSETNX', deal, 'started', 1)
return 'started'
