--include _race
local step, player, other, expire = unpack(ARGV, 2, 5)
local games = { [player] = KEYS[7], [other] = KEYS[8] }

-- The status of a game that can still take a move.
local function unfinished(racer)
  if status ~= 'running' or not is_playing(racer) then return nil end
  local state = string.match(redis.call('HGET', rows, racer) or 'playing', '%a+')
  return (state == 'playing' or state == 'stuck') and state
end

-- Their row stays as it is. Their game ends by one more entry in its log.
local function remove(racer)
  if is_removed(racer) then return end
  redis.call('HSET', outside, racer, 'removed')
  if not unfinished(racer) then return end
  redis.call('APPEND', games[racer], expire)
  redis.call('ZADD', settled, 'LT', now, racer)
end

local function readmit(racer)
  if not is_removed(racer) then return end
  redis.call('HDEL', outside, racer)
  if status ~= 'lobby' and not is_playing(racer) and racer ~= maker then
    redis.call('HSET', outside, racer, 'waiting')
  end
  changed()
  local state = unfinished(racer)
  if not state then return end
  local log = string.sub(redis.call('GET', games[racer]), 1, -#expire - 1)
  if log == '' then redis.call('DEL', games[racer]) else redis.call('SET', games[racer], log) end
  redis.call('ZADD', settled, state == 'stuck' and now + limits.RACE_STUCK_MS or '+inf', racer)
end

-- Each step returns the reason that it is refused for, or nothing.
local steps = {}

function steps.join()
  if is_removed(player) then return 'race_removed' end
  if not is_playing(player) then
    if status ~= 'lobby' then return 'race_started' end
    if redis.call('ZCARD', players) >= limits.RACE_PLAYERS then return 'race_full' end
    admit(player)
  end
  if status == 'lobby' then redis.call('HSET', race, 'used_ms', now) end
  arrive(player)
end

function steps.wait()
  if is_playing(player) or redis.call('HEXISTS', outside, player) == 1 then return end
  if redis.call('HLEN', outside) >= limits.RACE_PLAYERS then return end
  redis.call('HSET', outside, player, 'waiting')
  arrive(player)
end

function steps.disconnect() redis.call('ZADD', present, 'XX', 'LT', now, player) end

function steps.leave()
  if status == 'lobby' or status == 'countdown' then dismiss(player) end
  if player ~= host and player ~= maker then return steps.disconnect() end
  -- Gone, not just dropped: nobody waits a minute for them, and no other tab vouches for them.
  redis.call('ZREM', present, player)
  hand_over()
end

function steps.start()
  if player ~= host then return 'not_host' end
  if status ~= 'lobby' then return end
  if redis.call('ZCARD', players) == 0 then return 'race_empty' end
  count_down()
end

steps['end'] = function()
  if player ~= host then return 'not_host' end
  if status == 'lobby' then return 'race_not_started' end
  if status == 'countdown' then set('called_off', 1) end
  if status ~= 'over' then become('over') end
end

function steps.remove()
  if player ~= host then return 'not_host' end
  if not is_playing(other) and redis.call('HEXISTS', outside, other) == 0 then return 'no_player' end
  if status == 'lobby' or status == 'countdown' then dismiss(other) end
  if other ~= host then remove(other) end
end

function steps.readmit()
  if player ~= host then return 'not_host' end
  readmit(other)
end

if not status then return 'no_race' end
advance()
if status == 'abandoned' then return 'race_abandoned' end
if (player == host or player == maker) and step ~= 'disconnect' and step ~= 'leave' then
  if connected_until(player) <= now then changed() end
  readmit(player) -- a stand-in cannot keep the maker out
  arrive(player)
end
hand_over()
if step == 'watch' then return end -- which only brings back a host or a maker
local refused = steps[step]()
if not refused then
  changed()
  advance()
end
keep_lobby()
return refused
