-- The rules are in Python. ARGV[1] has the fields of the terms that it went by, as they stood.
local terms = KEYS[1]
for field, value in pairs(cjson.decode(ARGV[1])) do
  if (redis.call('HGET', terms, field) or '') ~= value then return 'changed' end
end

local function count(field)
  redis.call('HINCRBY', terms, field, 1)
  redis.call('HINCRBY', terms, 'version', 1)
end
