local calendar, ends, void = unpack(KEYS)
local now_ms, date, ends_ms, eve, eve_ends_ms = unpack(ARGV, 1, 5)

if (redis.call('HGET', calendar, 'today') or '') >= date then return end
redis.call('HSET', ends, date, ends_ms)
redis.call('HSETNX', ends, eve, eve_ends_ms)
redis.call('HSET', calendar, 'today', date, 'opened_ms', now_ms)
redis.call('HSETNX', calendar, 'to_compact', date)
for skipped = 6, #ARGV do redis.call('SADD', void, ARGV[skipped]) end
