"""Puzzles whose answer is lines through the middles of cells."""
