--include _results
if redis.call('HEXISTS', dailies, ARGV[1]) == 1 then solve(ARGV[1]) end
