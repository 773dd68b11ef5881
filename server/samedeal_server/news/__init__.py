"""What has happened that concerns one player."""
