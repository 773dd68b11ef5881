"""Things that end by themselves, whether or not anyone looks."""
