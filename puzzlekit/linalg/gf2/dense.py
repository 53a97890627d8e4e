"""Any system, as the packed matrix [A | b]: its solutions are read off the reduced echelon form."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.linalg.gf2.bits import Bits, Words, identity, ones, pack, parity, transpose, words_for
from puzzlekit.linalg.gf2.echelon import echelon
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.matrices import Sparse


def augment(a: NDArray[Any] | Sparse, b: NDArray[Any]) -> Words:
    """Pack [A | b]."""
    height, width = a.shape
    if isinstance(a, Sparse):
        packed = np.zeros((height, words_for(width + 1)), np.uint64)
        entries = parity(a.values).astype(np.uint64) << (a.cols % 64).astype(np.uint64)
        np.bitwise_xor.at(packed, (a.rows, a.cols // 64), entries)
    else:
        packed = pack(a, spare=1)
    packed[:, width // 64] |= parity(b).astype(np.uint64) << width % 64
    return packed


class DenseSolutions(BinarySolutions):
    """Each generator sets one unknown that has no pivot. The particular solution sets none."""

    def __init__(self, augmented: Words, unknowns: int, deadline: Deadline) -> None:
        rows, pivots = echelon(augmented, deadline)
        rank = int(np.searchsorted(pivots, unknowns))
        super().__init__("dense", unknowns, unknowns - rank, solvable=rank == len(pivots))
        self._rows, self._pivots = rows[:rank], pivots[:rank]
        self._augmented = augmented[:0] if self.solvable else augmented
        self._deadline = deadline

    @cached_property
    def _free(self) -> NDArray[np.int64]:
        return np.delete(np.arange(self.unknowns), self._pivots)

    def select(self, choice: Bits) -> Bits:
        x = np.zeros(self.unknowns + 1, np.uint8)
        x[self._free], x[-1] = choice, 1
        known = pack(x[None])[0]
        used = np.flatnonzero(known)
        x[self._pivots] = ones(self._rows[:, used] & known[used]) & 1
        return x[:-1]

    def generators(self, deadline: Deadline = NEVER) -> Words:
        return transpose(self.generator_columns(), self.nullity)

    def generator_columns(self) -> Words:
        """For each unknown, its value in every generator."""
        columns = np.zeros((self.unknowns, words_for(self.nullity)), np.uint64)
        columns[self._pivots] = transpose(transpose(self._rows, self.unknowns)[self._free], len(self._pivots))
        columns[self._free] = identity(self.nullity)
        return columns

    def refute(self) -> Bits:
        """Solve y [A | b] = [0 | 1], which is a system like any other."""
        height = len(self._augmented)
        padded = np.pad(self._augmented, ((0, 1), (0, 0)))
        padded[height, self.unknowns // 64] = 1 << self.unknowns % 64
        dual = DenseSolutions(transpose(padded, self.unknowns + 1), height, self._deadline)
        return dual.select(np.zeros(dual.nullity, np.uint8))
