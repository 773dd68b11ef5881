"""What other features know of one player, brought together."""
