--include _place
-- Put the rows that exist where they now belong. ARGV has each player, then 1 if they are hidden.
for n = 1, #ARGV, 2 do
  place_again(ARGV[n], ARGV[n + 1] == '1')
end
