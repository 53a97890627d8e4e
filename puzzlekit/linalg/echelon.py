"""A solution set over the reals or the rationals, with the pivot unknowns given in terms of the free ones."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from puzzlekit.linalg.memory import require_room
from puzzlekit.linalg.solution import Array, Solutions


class Echelon(Solutions):
    """Generator i is 1 at free unknown i, 0 at the other free ones, and column i of `slopes` at the pivots."""

    def __init__(self, method: str, pivots: Array, slopes: Array, witness: Array, *, solvable: bool) -> None:
        unknowns = len(pivots) + slopes.shape[1]
        super().__init__(modulus=None, method=method, unknowns=unknowns, rank=len(pivots), orders=(), solvable=solvable)
        self._pivots, self._slopes, self._witness = pivots, slopes, witness

    def converted(self, convert: Callable[[Array], Array]) -> "Echelon":
        """The same set in another kind of number. A certificate is first scaled down, so that a float can hold it."""
        witness = self._witness if self.solvable else self._witness / (1 + abs(self._witness).max() // 2**53)
        return Echelon(self.method, self._pivots, convert(self._slopes), convert(witness), solvable=self.solvable)

    @property
    def nullity(self) -> int:
        return int(self._slopes.shape[1])

    def _combine(self, coefficients: list[Any]) -> Array:
        return np.asarray(self._witness + np.array(coefficients, dtype=self._witness.dtype) @ self.nullspace)

    @cached_property
    def nullspace(self) -> Array:
        require_room("the nullspace", (self.nullity, self.unknowns), self._slopes.dtype)
        number = Fraction if self._slopes.dtype == object else float
        rows = np.full((self.nullity, self.unknowns), number(0))
        rows[np.arange(self.nullity), np.delete(np.arange(self.unknowns), self._pivots)] = number(1)
        rows[:, self._pivots] = self._slopes.T
        return rows
