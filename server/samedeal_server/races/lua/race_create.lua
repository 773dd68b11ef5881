--include _race
if status then return 0 end
local fields = cjson.decode(ARGV[2])
for field, value in pairs(fields) do redis.call('HSET', race, field, value) end
redis.call('HSET', race, 'used_ms', now)
become('lobby')
if fields.host ~= '' then arrive(fields.host) end
if ARGV[5] ~= '' then redis.call('ZADD', present, 'NX', 0, ARGV[5]) end -- a maker who is away
for _, player in ipairs(cjson.decode(ARGV[3])) do
  admit(player)
  arrive(player)
end
for _, player in ipairs(cjson.decode(ARGV[4])) do redis.call('HSET', outside, player, 'removed') end
keep_lobby()
return 1
