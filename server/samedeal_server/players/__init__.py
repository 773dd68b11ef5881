"""Players, their names and their sessions."""
