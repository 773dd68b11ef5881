--include _history
-- ARGV has each daily, then the player's first game of it.
local found = {}
for n = 1, #ARGV, 2 do
  local retry, won = unpack(redis.call('HMGET', tries, ARGV[n] .. ' game', ARGV[n] .. ' won'))
  local latest = retry and redis.call('ZSCORE', history, retry) and retry or ARGV[n + 1]
  table.insert(found, { latest, redis.call('ZSCORE', unfinished, latest), won })
end
return found
