"""Puzzles whose answer is shaded cells."""
