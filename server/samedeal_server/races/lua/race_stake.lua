--include _race
-- The race's status, if the player has a game or the host's place to come back to.
local player = ARGV[2]
if not status then return nil end
advance()
if (player == host or player == maker) and redis.call('ZSCORE', present, player) then return status end
local has_left = string.find(redis.call('HGET', rows, player) or '', 'resigned')
if is_playing(player) and not has_left and not is_removed(player) then return status end
