"""Structured elimination: peel a sparse system to a small dense core, and solve that."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.linalg.gf2.bits import Bits, Words, parity, transpose, words_for
from puzzlekit.linalg.gf2.dense import DenseSolutions
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.gf2.triangular import Triangle
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.linalg.peeling import ALL_INVERTIBLE, group, triangulate


class SparseSolutions(BinarySolutions):
    """The generators are the core's, extended to every unknown, and then one for each unknown that no equation has.

    Here b is the last free column of [A | b], with the value 1, so that it is substituted like any other.
    """

    def __init__(self, a: Sparse, b: NDArray[Any], deadline: Deadline) -> None:
        self._triangle = triangle = _peel(a, parity(b), deadline)
        width, core_width = a.shape[1], len(triangle.free) - 1
        if len(triangle.left) * core_width > limits.BINARY_DENSE_ENTRIES:
            raise Unsupported(
                f"this system leaves a dense core of {len(triangle.left):,} by {core_width:,}, "
                f"past the limit of {limits.BINARY_DENSE_ENTRIES:,} entries"
            )
        self._core = DenseSolutions(triangle.core(deadline), core_width, deadline)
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


def _peel(a: Sparse, b: Bits, deadline: Deadline) -> Triangle:
    height, width = a.shape
    odd, lit = parity(a.values).view(bool), np.flatnonzero(b)
    kept = slice(None) if odd.all() else odd
    row_of = np.concatenate([a.rows[kept], lit], dtype=np.int64)
    col_of = np.concatenate([a.cols[kept], np.broadcast_to(width, len(lit))], dtype=np.int64)
    rows, cols = group(row_of, col_of, height, deadline), group(col_of, row_of, width + 1, deadline)
    del row_of, col_of
    # Of the rows with no unknown, only one that says 0 = 1 is worth a place in the core.
    left = np.diff(rows.starts) > b
    left[lit[~left[lit]][:1]] = True
    pivot_rows, pivots, free = triangulate(rows, cols, width, ALL_INVERTIBLE, deadline)
    left[pivot_rows] = False
    return Triangle(rows, cols, pivot_rows, rows.members[pivots], np.append(free, width), np.flatnonzero(left))
