-- Reading first lets a store that refuses writes still serve the days that are closed.
if redis.call('HEXISTS', KEYS[1], 'seed') == 1 and redis.call('HEXISTS', KEYS[1], 'closed') == 0 then
  redis.call('HSET', KEYS[1], 'closed', 1)
end
