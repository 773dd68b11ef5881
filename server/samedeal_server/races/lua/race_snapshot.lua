--include _race
if not status then return nil end

for n = 2, #ARGV do
  local until_ms = redis.call('ZSCORE', present, ARGV[n])
  if until_ms then
    if tonumber(until_ms) <= now then changed() end
    arrive(ARGV[n])
    if status == 'lobby' then redis.call('HSET', race, 'used_ms', now) end
  end
end
advance()
hand_over()
if #ARGV > 1 then keep_lobby() end

local due = 0
if status == 'lobby' or status == 'countdown' then due = starts or 0 end
if status == 'running' then due = over_at() end
return {
  redis.call('HGETALL', race),
  redis.call('ZRANGE', players, 0, -1),
  redis.call('HGETALL', rows),
  redis.call('ZRANGEBYSCORE', present, now + 1, '+inf'),
  redis.call('HGETALL', outside),
  due,
}
