local dailies, solved, unsettled, totals = unpack(KEYS)

-- A daily is named VARIANT.2027-03-01.
local function total_of(daily, name) return string.sub(daily, 1, -12) .. ' ' .. name end

local function count(daily, name) redis.call('HINCRBY', totals, total_of(daily, name), 1) end

local function solve(daily)
  if redis.call('SADD', solved, daily) == 1 then count(daily, 'won') end
end

-- Adding a result twice changes nothing.
local function add_up(daily, result)
  local score, won = unpack(cjson.decode(result))
  local best = total_of(daily, 'best_score')
  if score ~= cjson.null and score > tonumber(redis.call('HGET', totals, best) or 0) then
    redis.call('HSET', totals, best, score)
  end
  if won then
    solve(daily)
    local month, day = string.sub(daily, -10, -4), tonumber(string.sub(daily, -2))
    local days = tonumber(redis.call('HGET', totals, month) or 0)
    redis.call('HSET', totals, month, bit.bor(days, bit.lshift(1, day - 1)))
  end
end
