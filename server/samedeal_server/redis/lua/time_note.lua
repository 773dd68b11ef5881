-- Note a reading of the clock. Returns the latest time that is believed.
local calendar, now, takes_notes = KEYS[1], tonumber(ARGV[1]), ARGV[2] == '1'
local fields = redis.call('HMGET', calendar, 'believed_ms', 'leapt_ms', 'leaps')
local believed, leapt = tonumber(fields[1]), tonumber(fields[2])

local function believe()
  redis.call('HSET', calendar, 'believed_ms', ARGV[1])
  redis.call('HDEL', calendar, 'leapt_ms')
  return now
end

-- Each is FROM-TO. A clock that falls back between the two has come back, rather than gone wrong.
local function remember_leap(from)
  local leaps = {}
  for leap in string.gmatch(fields[3] or '', '%S+') do leaps[#leaps + 1] = leap end
  leaps[#leaps + 1] = from .. '-' .. ARGV[1]
  local first = math.max(1, #leaps - limits.LEAPS_REMEMBERED + 1)
  redis.call('HSET', calendar, 'leaps', table.concat(leaps, ' ', first))
end

if not believed then
  remember_leap('0') -- a site's very first reading may be ahead too
  return believe()
end
if not takes_notes then return believed end
if now <= believed + limits.LEAP_MS then
  if now >= believed + limits.MINUTE_MS then return believe() end
  if leapt then redis.call('HDEL', calendar, 'leapt_ms') end
elseif not leapt or math.abs(now - leapt) > limits.LEAP_MS then
  remember_leap(fields[1])
  redis.call('HSET', calendar, 'leapt_ms', ARGV[1])
elseif now >= leapt + limits.LEAP_HOLD_MS then
  return believe()
end
return believed
