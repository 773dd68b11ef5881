"""What ratings are worth."""
