"""Puzzles for readers: a book to print, or a site that needs no server."""
