-- Name the player as the second owner, or with `named` 0 take that back.
local group, members = unpack(KEYS)
local player, named = unpack(ARGV)

local owner, second_owner = unpack(redis.call('HMGET', group, 'owner', 'second_owner'))
if player == owner then return 'changed' end
if named == '0' then
  if second_owner == player then redis.call('HDEL', group, 'second_owner') end
  return 'done'
end
if not redis.call('ZSCORE', members, player) then return 'no_member' end
if second_owner and second_owner ~= player and redis.call('ZSCORE', members, second_owner) then
  return 'changed'
end
redis.call('HSET', group, 'second_owner', player)
return 'done'
