"""Fresh deals that are proven winnable."""
