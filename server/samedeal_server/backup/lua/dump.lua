-- The keys' types, expiries and contents at one instant. Of a large key, the part at cursor
-- ARGV[1], with the cursor of the next; '0' is both the first and the last.
local cursor, count = ARGV[1], limits.BACKUP_PIECE_ITEMS
local scans = { hash = 'HSCAN', set = 'SSCAN', zset = 'ZSCAN' }
local parts = {}
for n, key in ipairs(KEYS) do
  local kind, following, values = redis.call('TYPE', key).ok, '0', {}
  if kind == 'string' then
    values = { redis.call('GET', key) }
  elseif kind == 'list' then -- whole: each list has a limit, and a push would shift its parts
    values = redis.call('LRANGE', key, 0, -1)
  elseif scans[kind] then
    following, values = unpack(redis.call(scans[kind], key, cursor, 'COUNT', count))
  end
  parts[n] = { kind, redis.call('PEXPIRETIME', key), following, values }
end
return parts
