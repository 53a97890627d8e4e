"""Puzzles whose answer is borders that divide the board."""
