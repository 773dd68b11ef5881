"""Groups of players, with boards of their own."""
