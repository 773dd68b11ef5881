--include _place
local player, packed, list, win, action_count = unpack(ARGV)

place(player, packed, list == 'hidden')
if win ~= '' then redis.call('HSET', wins, player, win) end
if (action_count or '') ~= '' then redis.call('HSET', actions, player, action_count) end
