--include _history
forget(ARGV[1])
