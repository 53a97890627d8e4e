"""Declare a puzzle's rules once; solve, count, check, generate, explain, draw and play it."""
