-- APPEND leaves a string up to half empty. Setting it again gives that room back.
local text = redis.call('GET', KEYS[1])
if text then redis.call('SET', KEYS[1], text, 'KEEPTTL') end
