"""Puzzles whose answer is objects placed in cells."""
