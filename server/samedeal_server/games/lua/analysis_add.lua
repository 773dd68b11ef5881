-- Slices go in order, so one that comes late or twice is dropped.
local analysis = KEYS[1]
local stamp, number, slice = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('LINDEX', analysis, 0) ~= stamp then
  if number > 0 then return end
  redis.call('DEL', analysis)
  redis.call('RPUSH', analysis, stamp)
end
if redis.call('LLEN', analysis) == number + 1 then redis.call('RPUSH', analysis, slice) end
redis.call('PEXPIRE', analysis, limits.ANALYSIS_MS)
