"""Draw loops, paths or bridges."""
