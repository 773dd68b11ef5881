--include _race
advance()
return { redis.call('HGETALL', race), is_playing(ARGV[2]) and 1 or 0 }
