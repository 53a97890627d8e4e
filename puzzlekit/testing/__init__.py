"""Conformance kits: one call checks a puzzle plugin or a backend. Each raises AssertionError at the first fault."""

from puzzlekit.testing.backends import check_backend
from puzzlekit.testing.puzzles import check_puzzle

__all__ = ["check_backend", "check_puzzle"]
