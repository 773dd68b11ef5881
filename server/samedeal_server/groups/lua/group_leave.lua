-- Gives 0, and changes nothing, unless the outcome is the expected one ('' for any).
local group, members, departures = unpack(KEYS)
local player, expected, now_ms = unpack(ARGV)

local joined_ms = redis.call('ZSCORE', members, player)
if not joined_ms then return 1 end
local owner, second_owner = unpack(redis.call('HMGET', group, 'owner', 'second_owner'))
local outcome = 'unchanged'
if owner == player then
  local first, second = unpack(redis.call('ZRANGE', members, 0, 1))
  local named = second_owner and redis.call('ZSCORE', members, second_owner) and second_owner
  outcome = named or first ~= player and first or second or 'deleted'
end
if expected ~= '' and expected ~= outcome then return 0 end

if outcome == 'deleted' then
  redis.call('DEL', unpack(KEYS))
  return 1
end
redis.call('ZREM', members, player)
redis.call('ZADD', departures, now_ms, player .. ' ' .. joined_ms)
redis.call('ZREMRANGEBYRANK', departures, 0, -limits.DEPARTURES_PER_GROUP - 1)
if owner == player then redis.call('HSET', group, 'owner', outcome) end
if owner == player or second_owner == player then redis.call('HDEL', group, 'second_owner') end
return 1
