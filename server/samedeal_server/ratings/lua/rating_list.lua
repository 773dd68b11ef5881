--include _listing
local is_listed, player, seen, _, rating, until_ms = unpack(ARGV)
if (redis.call('HGET', players, player) or '') ~= seen then return 0 end
redis.call(is_listed == '1' and 'SREM' or 'SADD', unlisted, player)
place(player, rating, until_ms)
return 1
