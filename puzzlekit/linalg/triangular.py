"""The triangular part of a sparse matrix, and what the rest of the matrix becomes once that part is eliminated."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Bits, Words, identity, transpose, words_for
from puzzlekit.linalg.gf2.substitution import substitute
from puzzlekit.linalg.peeling import ENTRY_SECONDS, Ints, Lines, slice_size

LANE_WORDS = 1 << 24
"""The most words that one substitution holds at a time."""


@dataclass(frozen=True)
class Triangle:
    """Row `pivot_rows[k]` gives column `pivot_cols[k]` from the free columns and the pivots before it.

    The `left` rows solved nothing. They are conditions on the free columns: the core.
    """

    rows: Lines
    cols: Lines
    pivot_rows: Ints
    pivot_cols: Ints
    free: Ints
    left: Ints

    @property
    def width(self) -> int:
        return len(self.cols.starts) - 1

    def transposed(self) -> "Triangle":
        """The same pivots, taken backwards, make the transpose triangular."""
        backwards = self.pivot_cols[::-1].copy(), self.pivot_rows[::-1].copy()
        return Triangle(self.cols, self.rows, *backwards, free=self.left, left=self.free)

    def extend(self, free_values: Bits, deadline: Deadline) -> Bits:
        """The value of every column, given those of the free ones."""
        values = np.zeros((self.width, 1), np.uint64)
        values[self.free, 0] = free_values
        self._substitute(self.pivot_rows, self.pivot_cols, values, deadline)
        return values[:, 0].astype(np.uint8)

    def extend_many(self, free_values: Words, deadline: Deadline) -> Iterator[Words]:
        """`extend` for each bit of `free_values`, a few words of them at a time. Each array overwrites the last."""
        words = free_values.shape[1]
        passes = max(1, -(-words * self.width // LANE_WORDS))
        lanes = max(1, -(-words // passes))
        values = np.zeros((self.width + len(self.left), lanes), np.uint64)
        for start in range(0, words, lanes):
            used = min(lanes, words - start)
            values[self.free, :used] = free_values[:, start : start + used]
            self._substitute(self.pivot_rows, self.pivot_cols, values, deadline)
            # Below the columns comes the sum of each left row.
            self._substitute(self.left, self.width + np.arange(len(self.left)), values, deadline)
            yield values[:, :used]

    def core(self, deadline: Deadline) -> Words:
        """The left rows in terms of the free columns. The cost grows with whichever of the two are fewer."""
        if words_for(len(self.left)) < words_for(len(self.free)):
            return transpose(self.transposed().core(deadline), len(self.left))
        sums = [values[self.width :].copy() for values in self.extend_many(identity(len(self.free)), deadline)]
        return np.hstack([np.zeros((len(self.left), 0), np.uint64), *sums])

    def _substitute(self, order: Ints, targets: Ints, values: Words, deadline: Deadline) -> None:
        entries, lanes = len(self.rows.members), values.shape[1]
        per_row = entries * (1 + lanes // 8) // len(self.rows.starts) + 1
        done = 0
        while done < len(order):
            if done:
                deadline.check()
            compiled = substitute.prepare(deadline, entries * ENTRY_SECONDS * (1 + lanes / 10))
            stop = done + slice_size(compiled) // per_row + 1
            substitute(*self.rows, order[done:stop], targets[done:stop], values.view(np.int64))
            done = stop
