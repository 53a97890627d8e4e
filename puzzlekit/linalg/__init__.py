"""The whole solution set of Ax = b over the reals, the rationals and the integers mod m."""

from puzzlekit.linalg.matrices import Sparse, Stencil
from puzzlekit.linalg.solution import Solutions
from puzzlekit.linalg.solving import solve

__all__ = ["Solutions", "Sparse", "Stencil", "solve"]
