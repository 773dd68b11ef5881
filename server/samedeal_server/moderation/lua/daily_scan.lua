-- One step through the names that match. KEYS[1] only leads a cluster to the right server.
return redis.call('SCAN', ARGV[1], 'MATCH', ARGV[2], 'COUNT', 2000)
