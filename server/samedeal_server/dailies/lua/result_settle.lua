--include _results
-- ARGV has each daily, then its final result.
for n = 1, #ARGV, 2 do
  if redis.call('HGET', dailies, ARGV[n]) == '' then
    redis.call('HSET', dailies, ARGV[n], ARGV[n + 1])
    redis.call('SREM', unsettled, ARGV[n])
    add_up(ARGV[n], ARGV[n + 1])
  end
end
