"""Classic problems that are not pencil puzzles."""
