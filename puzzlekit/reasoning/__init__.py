"""Reason about a program as a player does: single rules first, then suppositions of growing length, then search."""
