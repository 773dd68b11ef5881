local deal, previewed = unpack(KEYS)

if redis.call('HEXISTS', deal, 'started') == 1 then return 0 end
redis.call('HDEL', deal, 'seed', 'difficulty', 'par', 'line', 'skill', 'fair', 'closed', 'by_actions')
redis.call('DEL', previewed)
return 1
