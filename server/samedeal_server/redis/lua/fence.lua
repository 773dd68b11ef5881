-- A write that leaves nothing behind, so it cannot hold up the move of its slot.
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
