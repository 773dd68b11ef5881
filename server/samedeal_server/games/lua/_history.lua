local history, unfinished, tries, games, open_games, stats = unpack(KEYS)

local function forget(game)
  for _, list in ipairs({ history, unfinished, games, open_games }) do redis.call('ZREM', list, game) end
end
