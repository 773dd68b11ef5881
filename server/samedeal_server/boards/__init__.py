"""The dailies' leaderboards."""
