--include _place
local seed, player = unpack(ARGV)

if redis.call('HGET', deal, 'seed') ~= seed or redis.call('HEXISTS', deal, 'closed') == 1 then return end
redis.call('SADD', previewed, player)
place_again(player, true)
