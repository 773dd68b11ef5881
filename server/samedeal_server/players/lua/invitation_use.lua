-- Count one use, unless the invitation is past one of its limits.
local terms = redis.call('HGET', KEYS[1], ARGV[1])
if not terms then return 1 end
local invitation = cjson.decode(terms)
local most, until_ms = invitation.most_uses, invitation.until_ms
if until_ms ~= cjson.null and tonumber(ARGV[2]) >= until_ms then return 0 end
if most ~= cjson.null and tonumber(redis.call('HGET', KEYS[2], ARGV[1]) or 0) >= most then return 0 end
redis.call('HINCRBY', KEYS[2], ARGV[1], 1)
return 1
