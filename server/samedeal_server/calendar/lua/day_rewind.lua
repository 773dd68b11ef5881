-- Make an earlier date today again, unless another process has just done so.
local calendar, ends = unpack(KEYS)
local now_ms, date, ends_ms, false_today = unpack(ARGV)

if redis.call('HGET', calendar, 'today') ~= false_today then return 0 end
for _, opened in ipairs(redis.call('HKEYS', ends)) do
  if opened > date then redis.call('HDEL', ends, opened) end
end
redis.call('HSETNX', ends, date, ends_ms)
redis.call('HSET', calendar, 'today', date, 'opened_ms', now_ms)
if redis.call('HGET', calendar, 'to_compact') > date then
  redis.call('HSET', calendar, 'to_compact', date)
end
if tonumber(redis.call('HGET', calendar, 'believed_ms') or 0) > tonumber(now_ms) then
  redis.call('HSET', calendar, 'believed_ms', now_ms)
end
return 1
