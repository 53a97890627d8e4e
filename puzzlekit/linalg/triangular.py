"""The triangular part of a sparse system under any modulus, and substitution along it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.kernels import Kernel
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.linalg.memory import OBJECT_BYTES
from puzzlekit.linalg.peeling import ALL_INVERTIBLE, ENTRY_SECONDS, Ints, Lines, group, slice_size, triangulate
from puzzlekit.linalg.solution import Array
from puzzlekit.linalg.substitution import substitute_bits, substitute_residues

LANE_BYTES = 1 << 27
"""The most that one substitution holds at a time."""
CASES = 64
"""Above mod 2, the cases to substitute together: enough for the vector unit, and few enough to stay in the cache."""


class Coefficients(NamedTuple):
    """The entries of a matrix in the order of its rows and of its columns, and the inverse of each pivot."""

    modulus: int
    by_row: Array
    by_col: Array
    inverses: Array


@dataclass(frozen=True)
class Triangle:
    """Row `pivot_rows[k]` gives column `pivot_cols[k]` from the free columns and the pivots before it.

    The `left` rows solved nothing. They are conditions on the free columns, and form the dense core.
    """

    rows: Lines
    cols: Lines
    pivot_rows: Ints
    pivot_cols: Ints
    free: Ints
    left: Ints
    coefficients: Coefficients | None  # mod 2 they are all 1

    @classmethod
    def of(cls, a: Sparse, b: Array, modulus: int, deadline: Deadline) -> "Triangle":
        """Peel [A | -b], whose last column is the last free one. Above mod 2, no two entries may share a place."""
        (height, width), sides = a.shape, np.flatnonzero(b)
        row_of = np.concatenate([a.rows, sides], dtype=np.int64)
        col_of = np.concatenate([a.cols, np.broadcast_to(width, len(sides))], dtype=np.int64)
        rows, cols = group(row_of, col_of, height, deadline), group(col_of, row_of, width + 1, deadline)
        if modulus > 2:
            values = np.append(a.values, modulus - b[sides])
            by_row, by_col = (values[np.argsort(lines, kind="stable")] for lines in (row_of, col_of))
            kinds = np.unique(values)
            inverses = [pow(each, -1, modulus) if math.gcd(each, modulus) == 1 else 0 for each in kinds.tolist()]
            inverse = np.array(inverses, b.dtype)[np.searchsorted(kinds, by_row)]
        del row_of, col_of
        # Of the rows with no unknown, only one that says 0 = b is worth a place in the core.
        left = np.diff(rows.starts) > (b != 0)
        left[sides[~left[sides]][:1]] = True
        no_inverse = inverse == 0 if modulus > 2 else ALL_INVERTIBLE
        pivot_rows, pivots, free = triangulate(rows, cols, width, no_inverse, deadline)
        left[pivot_rows], pivot_cols, coefficients = False, rows.members[pivots], None
        if modulus > 2:  # here the core also takes the unknowns that no equation has
            free = np.delete(np.arange(width), pivot_cols)
            coefficients = Coefficients(modulus, by_row, by_col, inverse[pivots])
        return cls(rows, cols, pivot_rows, pivot_cols, np.append(free, width), np.flatnonzero(left), coefficients)

    @property
    def width(self) -> int:
        return len(self.cols.starts) - 1

    def transposed(self) -> "Triangle":
        """The same pivots, taken backwards, make the transpose triangular. This extends a certificate of the core."""
        backwards, own = (self.pivot_cols[::-1].copy(), self.pivot_rows[::-1].copy()), self.coefficients
        swapped = own and Coefficients(own.modulus, own.by_col, own.by_row, own.inverses[::-1])
        return Triangle(self.cols, self.rows, *backwards, self.left, self.free, swapped)

    def extend(self, free_values: Array, deadline: Deadline) -> Array:
        """The value of every column, given those of the free ones."""
        return next(self.extend_many(free_values[:, None], deadline))[: self.width, 0].astype(free_values.dtype)

    def left_sums(self, free_values: Array, deadline: Deadline) -> Array:
        """The sum of each left row, for each case in `free_values`."""
        sums = [values[self.width :].astype(free_values.dtype) for values in self.extend_many(free_values, deadline)]
        return np.hstack([np.zeros((len(self.left), 0), free_values.dtype), *sums])

    def extend_many(self, free_values: Array, deadline: Deadline) -> Iterator[Array]:
        """Yield the columns and then the left rows' sums, for a few cases at a time. Each array overwrites the last."""
        cases, own = free_values.shape[1], self.coefficients
        dtype = np.dtype(np.uint64 if own is None else object if own.by_row.dtype == object else np.int32)
        size = OBJECT_BYTES if dtype.hasobject else dtype.itemsize
        passes = max(1, -(-cases * self.width * size // LANE_BYTES), -(-cases // CASES) if own else 1)
        lanes = max(1, -(-cases // passes))
        values = np.zeros((self.width + len(self.left), lanes), dtype)
        for start in range(0, cases, lanes):
            deadline.check(f"substituting: {start / cases:.0%}" if start else "")
            used = min(lanes, cases - start)
            values[self.free, :used] = free_values[:, start : start + used]
            self._substitute(self.pivot_rows, self.pivot_cols, values, passes, deadline)
            self._substitute(self.left, self.width + np.arange(len(self.left)), values, passes, deadline)
            yield values[:, :used]

    @cached_property
    def _factors(self) -> Array:
        """The entries, with each pivot row scaled so that its other terms add up to the pivot's unknown."""
        assert self.coefficients
        modulus, by_row, _, inverses = self.coefficients
        scales = np.ones(len(self.rows.starts) - 1, by_row.dtype)
        scales[self.pivot_rows] = modulus - inverses
        return np.asarray(by_row * scales.repeat(np.diff(self.rows.starts)) % modulus)

    def _substitute(self, order: Ints, targets: Ints, values: Array, passes: int, deadline: Deadline) -> None:
        entries, lanes, is_long = len(self.rows.members), values.shape[1], values.dtype == object
        kernel: Kernel[..., None] = substitute_bits
        more: tuple[Any, ...] = ()
        if own := self.coefficients:
            safe = entries if is_long else (2**63 - own.modulus) // (own.modulus - 1) ** 2
            kernel, more = substitute_residues, (self._factors, np.zeros(lanes, own.by_row.dtype), own.modulus, safe)
        per_row, done = entries * (1 + lanes // 8) // len(self.rows.starts) + 1, 0
        while done < len(order):
            deadline.check()
            compiled = not is_long and kernel.prepare(deadline, passes * entries * ENTRY_SECONDS * (1 + lanes / 10))
            steps = slice(done, done + slice_size(compiled) // per_row + 1)
            # Python integers take the same steps, but only uncompiled.
            run = kernel.function if is_long else kernel
            run(self.rows, order[steps], targets[steps], values if own else values.view(np.int64), *more)
            done = steps.stop
