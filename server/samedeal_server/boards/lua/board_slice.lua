local board = KEYS[1]
local offset, limit, around = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local total = redis.call('ZCARD', board)
if around ~= '' then
  local index = redis.call('ZREVRANK', board, around) or 0
  offset = math.max(0, math.min(index - math.floor(limit / 2), total - limit))
end
local rows = redis.call('ZREVRANGE', board, offset, offset + limit - 1, 'WITHSCORES')
local better = rows[2] and redis.call('ZCOUNT', board, '(' .. rows[2], '+inf') or 0
return { total, offset, better + 1, rows, redis.call('ZREVRANGE', board, 0, 0, 'WITHSCORES') }
