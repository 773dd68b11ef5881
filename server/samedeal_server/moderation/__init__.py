"""Admin tools for players and their results."""
