"""A solution set mod m whose generators are made on demand."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.linalg.memory import require_room
from puzzlekit.linalg.modular.arithmetic import is_prime, reduced, residue_type
from puzzlekit.linalg.solution import Array, Solutions

Span = Callable[[Array, Deadline], Array]
"""Turns each column of coefficients into that combination of the generators."""

BLOCK_ENTRIES = 2**22
LISTING_ENTRIES = 2**16


class Coset(Solutions):
    """Orders come largest first, each a multiple of the next."""

    modulus: int

    def __init__(
        self, modulus: int, method: str, unknowns: int, orders: list[int], span: Span, witness: Array, *, solvable: bool
    ) -> None:
        rank = unknowns - len(orders) if is_prime(modulus) else None
        super().__init__(modulus=modulus, method=method, unknowns=unknowns, rank=rank, orders=orders, solvable=solvable)
        self.span, self._witness = span, witness

    @cached_property
    def nullspace(self) -> Array:
        dtype = residue_type(self.modulus)
        require_room("the nullspace", (self.nullity, self.unknowns), dtype)
        return self.generators(self.nullity, dtype, NEVER)

    def generators(self, count: int, dtype: DTypeLike, deadline: Deadline) -> Array:
        """The first `count` rows of the nullspace."""
        rows = np.zeros((count, self.unknowns), dtype=dtype)
        step = max(16, BLOCK_ENTRIES // max(1, self.unknowns))
        for start in range(0, count, step):
            picks = np.eye(self.nullity, min(step, count - start), -start, dtype=residue_type(self.modulus))
            rows[start : start + step] = self.span(picks, deadline).T
        return rows

    def __iter__(self) -> Iterator[Array]:
        count = self.count or 0
        step = max(1, LISTING_ENTRIES // max(1, self.unknowns))
        for start in range(0, count, step):
            yield from self._solutions([self._coefficients(index) for index in range(start, min(count, start + step))])

    def _combine(self, coefficients: list[int]) -> Array:
        return np.asarray(self._solutions([coefficients])[0])

    def _solutions(self, coefficients: list[list[int]]) -> Array:
        shifts = self.span(np.array(coefficients, dtype=residue_type(self.modulus)).T, NEVER)
        return reduced(np.ascontiguousarray(shifts.T) + self._witness, self.modulus)
