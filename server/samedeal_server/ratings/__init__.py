"""Ratings from duels, their lists, and each pair of players' record."""
