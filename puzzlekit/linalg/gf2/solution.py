"""What the three methods' results share: every array is made only when it is asked for."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.linalg.gf2.bits import Bits, Words, unpack
from puzzlekit.linalg.solution import Solutions

LISTING_UNKNOWNS = 1 << 20
"""Up to this size, listing keeps one vector for each generator that it has reached."""


class BinarySolutions(Solutions):
    """The solutions of a system over GF(2). Vectors are flat arrays of uint8."""

    grid: tuple[int, int] | None = None
    """The rectangle that the unknowns fill in reading order, if they do."""

    def __init__(self, method: str, unknowns: int, nullity: int, solvable: bool) -> None:
        rank = unknowns - nullity
        super().__init__(
            modulus=2, method=method, unknowns=unknowns, rank=rank, orders=(2,) * nullity, solvable=solvable
        )

    @abstractmethod
    def select(self, choice: Bits) -> Bits:
        """The particular solution plus the generators that `choice` marks."""

    @abstractmethod
    def generators(self, deadline: Deadline = NEVER) -> Words:
        """The nullspace, packed."""

    @abstractmethod
    def refute(self) -> Bits:
        """The certificate of a system that has no solution."""

    @cached_property
    def _witness(self) -> Bits:  # type: ignore[override]
        return self.select(np.zeros(self.nullity, np.uint8)) if self.solvable else self.refute()

    @cached_property
    def nullspace(self) -> Bits:
        return unpack(self.generators(), self.unknowns)

    def _combine(self, coefficients: list[Any]) -> Bits:
        return self.select(np.array(coefficients, np.uint8))

    def __iter__(self) -> Iterator[Bits]:
        """Yield each solution once, `particular` first."""
        if self.particular is None or self.unknowns > LISTING_UNKNOWNS:
            yield from super().__iter__()
            return
        # Counting up in binary flips a run of low bits, so each step adds the sum of a run of generators.
        x = self.particular
        runs: list[Bits] = []
        yield x.copy()
        for index in range(1, 1 << self.nullity):
            length = (index & -index).bit_length()
            if length > len(runs):
                runs.append(self.select((np.arange(self.nullity) < length).view(np.uint8)) ^ self.particular)
            x = x ^ runs[length - 1]
            yield x.copy()
