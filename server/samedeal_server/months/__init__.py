"""A group's table of each month, and its champions."""
