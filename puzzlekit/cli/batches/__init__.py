"""Many puzzles in one command: shared among workers, written in order, and resumed after an interruption."""
