local group, members = unpack(KEYS)
local player, now_ms = unpack(ARGV)

if redis.call('ZSCORE', members, player) then return 1 end
if redis.call('EXISTS', group) == 0 then return 0 end
if redis.call('ZCARD', members) >= limits.GROUP_MEMBERS then return 0 end
return redis.call('ZADD', members, now_ms, player)
