"""Structured elimination: peel a sparse system to a small dense core, and solve that."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.linalg.gf2.bits import Bits, Words, identity, parity, transpose, words_for
from puzzlekit.linalg.gf2.dense import DenseSolutions
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.linalg.triangular import Triangle


class SparseSolutions(BinarySolutions):
    """The generators are the core's, extended to every unknown, and then one for each unknown that is never used."""

    def __init__(self, a: Sparse, b: NDArray[Any], deadline: Deadline) -> None:
        odd = parity(a.values).view(bool)
        a = a if odd.all() else Sparse(a.shape, a.rows[odd], a.cols[odd], a.values[odd])
        self._triangle = triangle = Triangle.of(a, parity(b), 2, deadline)
        width, core_width = a.shape[1], len(triangle.free) - 1
        if len(triangle.left) * core_width > limits.BINARY_DENSE_ENTRIES:
            raise Unsupported(
                f"this system leaves a dense core of {len(triangle.left):,} by {core_width:,}, "
                f"past the limit of {limits.BINARY_DENSE_ENTRIES:,} entries"
            )
        self._core = DenseSolutions(_core(triangle, deadline), core_width, deadline)
        self._unused = np.flatnonzero(np.diff(triangle.cols.starts[:-1]) == 0)
        self._deadline = deadline
        super().__init__("sparse", width, self._core.nullity + len(self._unused), self._core.solvable)

    def select(self, choice: Bits) -> Bits:
        in_core, unused = np.split(choice, [self._core.nullity])
        x = self._triangle.extend(np.append(self._core.select(in_core), np.uint8(1)), self._deadline)[:-1]
        x[self._unused] = unused
        return x

    def generators(self, deadline: Deadline = NEVER) -> Words:
        generators = np.zeros((self.nullity, words_for(self.unknowns)), np.uint64)
        done = 0
        for values in self._triangle.extend_many(np.pad(self._core.generator_columns(), ((0, 1), (0, 0))), deadline):
            count = min(64 * values.shape[1], self._core.nullity - done)
            generators[done : done + count] = transpose(values[: self.unknowns], count)
            done += count
        generators[np.arange(done, self.nullity), self._unused // 64] = 1 << self._unused.astype(np.uint64) % 64
        return generators

    def refute(self) -> Bits:
        """The core's certificate sums left rows. Substituting backwards adds the pivot rows that went into them."""
        return self._triangle.transposed().extend(self._core.refute(), self._deadline)


def _core(triangle: Triangle, deadline: Deadline) -> Words:
    """The left rows in terms of the free columns. The cost grows with whichever of the two are fewer."""
    if words_for(len(triangle.left)) < words_for(len(triangle.free)):
        return transpose(_core(triangle.transposed(), deadline), len(triangle.left))
    return triangle.left_sums(identity(len(triangle.free)), deadline)
