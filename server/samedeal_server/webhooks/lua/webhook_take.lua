-- Gives the first notice and the hook; or when to come back; or nothing, if none is waiting.
-- The hook is then left to this turn's process, unless that dies.
local hook, outbox = unpack(KEYS)
local turn, now_ms = ARGV[1], tonumber(ARGV[2])

local notice = redis.call('LINDEX', outbox, 0)
if not notice then return end
local free_ms = tonumber(redis.call('HGET', hook, 'free_ms') or 0)
-- A longer wait than any that we set means that the clock has gone back.
if now_ms < free_ms and free_ms <= now_ms + limits.WEBHOOK_LONGEST_WAIT_MS then return free_ms end
redis.call('HSET', hook, 'turn', turn, 'free_ms', now_ms + limits.SETTLING_MS)
return { notice, redis.call('HGETALL', hook) }
