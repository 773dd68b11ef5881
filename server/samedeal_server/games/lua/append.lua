--include _log
if not ends_at(KEYS[1], ARGV[1], ARGV[2]) then return 'conflict' end
redis.call('APPEND', KEYS[1], ARGV[3])
return 'stored'
