if redis.call('HSETNX', KEYS[1], 'rematch', ARGV[1]) == 1 then
  redis.call('HINCRBY', KEYS[1], 'version', 1)
end
return redis.call('HGET', KEYS[1], 'rematch')
