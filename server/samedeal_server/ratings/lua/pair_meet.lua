local met, duel, now_ms = KEYS[1], ARGV[1], tonumber(ARGV[2])
redis.call('ZREMRANGEBYSCORE', met, '-inf', now_ms - limits.DAY_MS)
if not redis.call('ZSCORE', met, duel) and redis.call('ZCARD', met) >= limits.MEETINGS_A_DAY then
  return 0
end
redis.call('ZADD', met, now_ms, duel)
redis.call('PEXPIRE', met, 2 * limits.DAY_MS)
return 1
