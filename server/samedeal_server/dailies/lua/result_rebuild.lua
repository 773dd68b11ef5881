--include _results
-- Work out the totals afresh. Returns how many dailies are unsettled.
redis.call('DEL', unsettled, totals)
for _, daily in ipairs(redis.call('SMEMBERS', solved)) do count(daily, 'won') end
local results = redis.call('HGETALL', dailies)
for n = 1, #results, 2 do
  local daily, result = results[n], results[n + 1]
  count(daily, 'played')
  if result == '' then redis.call('SADD', unsettled, daily) else add_up(daily, result) end
end
return redis.call('SCARD', unsettled)
