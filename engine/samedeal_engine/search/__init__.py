"""What the games' solvers and players share: bit operations, a table, budgets and play-outs."""
