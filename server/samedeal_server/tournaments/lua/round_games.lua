-- Each of these players' row and log, at one instant.
local found = {}
for n, player in ipairs(ARGV) do
  found[n] = { redis.call('HGET', KEYS[1], player), redis.call('GET', KEYS[n + 1]) }
end
return found
