"""Linear systems over GF(2): three ways to eliminate, and the search for the solution of least weight."""

from puzzlekit.linalg.gf2.dispatch import methods, solve
from puzzlekit.linalg.gf2.min_weight import lightest
from puzzlekit.linalg.gf2.solution import BinarySolutions

__all__ = ["BinarySolutions", "lightest", "methods", "solve"]
