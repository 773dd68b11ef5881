--include _listing
for _, player in ipairs(redis.call('ZRANGEBYSCORE', lapses, '-inf', ARGV[1], 'LIMIT', 0, 1000)) do
  place(player, 0, '')
end
