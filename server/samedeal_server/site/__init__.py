"""The site as a whole: its facts, its health and its schema."""
