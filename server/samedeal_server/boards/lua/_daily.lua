local deal, board, hidden, wins, previewed, actions, week, version = unpack(KEYS, 1, 8)

local function points(packed) return math.floor(tonumber(packed) / 2 ^ limits.SCORE_SHIFT) end
