--include _history
local game, now_ms, daily = unpack(ARGV)
if redis.call('ZADD', history, 'NX', now_ms, game) == 1 or daily ~= '' then
  redis.call('ZADD', history, now_ms, game)
  redis.call('ZADD', unfinished, now_ms, game)
end
-- A past daily whose game has expired is begun anew.
if daily ~= '' then redis.call('HDEL', tries, daily .. ' game') end
