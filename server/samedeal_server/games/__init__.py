"""Playing a game of any mode: its moves, help, record and rivals."""
