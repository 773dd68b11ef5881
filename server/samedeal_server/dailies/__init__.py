"""The deal of each day, and the games played on it."""
