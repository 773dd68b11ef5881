-- Whether a game's log still ends where the caller last saw it end.
local function ends_at(game, start, tail)
  return redis.call('GETRANGE', game, start, -1) == tail
end
