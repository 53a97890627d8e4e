"""Sums with unknown digits."""
