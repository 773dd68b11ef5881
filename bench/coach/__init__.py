"""The coach's figures."""
