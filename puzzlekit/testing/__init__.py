"""Conformance kits: one call checks a puzzle plugin or a backend. Each raises AssertionError at the first fault."""

from puzzlekit.testing.backends import check_backend

__all__ = ["check_backend"]
