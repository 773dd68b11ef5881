local race, players, rows, present, settled, outside = unpack(KEYS, 1, 6)
local now, sure, latest = string.match(ARGV[1], '(%d+) (%d+) (%d+)')
now, sure, latest = tonumber(now), tonumber(sure), tonumber(latest)
local status, host, maker, starts, seconds =
  unpack(redis.call('HMGET', race, 'status', 'host', 'maker', 'starts_ms', 'seconds'))
starts = tonumber(starts)
maker = maker or host -- release 1.0 noted none
local quick = host == ''
-- After a leap of the clock, a race from before it stands still until the new time is believed.
local waits = starts and now - sure > limits.DAY_MS and now - starts > limits.DAY_MS / 2

local function changed() redis.call('HINCRBY', race, 'version', 1) end

local function set(field, value)
  redis.call('HSET', race, field, value)
  changed()
end

local function become(next_status)
  status = next_status
  set('status', status)
end

local function connected_until(player) return tonumber(redis.call('ZSCORE', present, player)) or 0 end

local function is_playing(player) return redis.call('ZSCORE', players, player) ~= false end

local function is_removed(player) return redis.call('HGET', outside, player) == 'removed' end

local function arrive(player) redis.call('ZADD', present, now + limits.DROPPED_AFTER_MS, player) end

local function admit(player)
  local last = tonumber(redis.call('ZRANGE', players, -1, -1, 'WITHSCORES')[2]) or 0
  redis.call('ZADD', players, last + 1, player)
  redis.call('ZADD', settled, '+inf', player)
  changed()
end

local function dismiss(player)
  redis.call('ZREM', players, player)
  redis.call('ZREM', settled, player)
  redis.call('HDEL', rows, player)
  if player ~= host then redis.call('ZREM', present, player) end
  changed()
end

-- A lobby's keys expire a day after its last use; a race that has started is kept.
local function keep_lobby()
  if status ~= 'lobby' then return end
  for key = 1, 6 do redis.call('PEXPIRE', KEYS[key], limits.DAY_MS) end
end

local function count_down()
  starts = now + limits.COUNTDOWN_MS
  set('starts_ms', starts)
  become('countdown')
  for key = 1, 6 do redis.call('PERSIST', KEYS[key]) end
end

-- A quick match's lobby holds only those who are there, and starts soon after two of them are.
local function gather()
  for _, player in ipairs(redis.call('ZRANGE', players, 0, -1)) do
    if connected_until(player) <= now then dismiss(player) end
  end
  local count = redis.call('ZCARD', players)
  if count < 2 then
    if starts then
      starts = nil
      redis.call('HDEL', race, 'starts_ms')
    end
  elseif count >= limits.QUICK_RACE_PLAYERS or (starts and now >= starts) then
    count_down()
  elseif not starts then
    starts = now + limits.QUICK_GATHER_MS
    set('starts_ms', starts)
  end
end

-- Its time limit, or sooner once the race has no game left to wait for.
local function over_at()
  local last = 0
  local latest_first = redis.call('ZREVRANGE', settled, 0, quick and -1 or 0, 'WITHSCORES')
  for n = 1, #latest_first, 2 do
    local done = latest_first[n + 1] == 'inf' and math.huge or tonumber(latest_first[n + 1])
    if quick then
      done = math.min(done, connected_until(latest_first[n]) + limits.QUICK_LEFT_AFTER_MS)
    end
    last = math.max(last, done)
  end
  return math.min(last, starts + seconds * 1000)
end

local function advance()
  if status == 'lobby' then
    if now >= tonumber(redis.call('HGET', race, 'used_ms')) + limits.EMPTY_LOBBY_MS then
      become('abandoned')
    elseif quick then
      gather()
    end
  end
  if status ~= 'countdown' and status ~= 'running' then return end
  local time = waits and sure or now
  if starts > latest + limits.HOUR_MS then return become('over') end -- begun in a false future
  if status == 'countdown' and time >= starts then become('running') end
  if status == 'running' and time >= over_at() then become('over') end
end

local function can_host(player) return connected_until(player) > now and not is_removed(player) end

local function next_host()
  if can_host(maker) then return maker end
  if now < connected_until(host) + limits.HOST_GONE_MS then return host end
  for _, player in ipairs(redis.call('ZRANGE', players, 0, -1)) do
    if can_host(player) then return player end
  end
  return host
end

-- Anyone but the race's maker only stands in for them.
local function hand_over()
  if not status or quick or waits then return end
  local heir = next_host()
  if heir == host then return end
  host = heir
  redis.call('HSET', race, 'maker', maker)
  set('host', host)
end
