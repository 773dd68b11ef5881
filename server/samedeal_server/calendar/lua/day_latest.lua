-- Both at one instant, since a rewind takes a day's end away.
local today = redis.call('HGET', KEYS[1], 'today')
return today and { today, redis.call('HGET', KEYS[2], today) }
