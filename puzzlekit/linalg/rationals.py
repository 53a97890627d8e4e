"""Exact solutions over the rationals, from FLINT's fraction-free elimination."""

import math
from fractions import Fraction

import numpy as np
from flint import fmpz_mat

from puzzlekit.deadline import Deadline
from puzzlekit.linalg import child_process
from puzzlekit.linalg.echelon import Echelon
from puzzlekit.linalg.solution import Array


def solve(a: Array, b: Array, deadline: Deadline) -> Echelon:
    """Solve a system of `Fraction`s."""
    pivots, slopes, x = _reduce(a, b, deadline)
    if x is not None:
        return Echelon("rational", pivots, slopes, x, solvable=True)
    # A certificate is itself a solution: of yA = 0 together with yb = 1.
    *_, y = _reduce(np.vstack([a.T, b]), np.array([0] * a.shape[1] + [1], dtype=object), deadline)
    assert y is not None
    to_whole = Fraction(math.lcm(*(each.denominator for each in y)), math.gcd(*(each.numerator for each in y)))
    return Echelon("rational", pivots, slopes, y * to_whole, solvable=False)


def _reduce(a: Array, b: Array, deadline: Deadline) -> tuple[Array, Array, Array | None]:
    """The pivot columns, their slopes against the free columns, and the solution that is 0 in those."""
    height, width = a.shape
    entries = []
    for row in np.column_stack([a, b]).tolist():
        deadline.check()
        scale = math.lcm(*(each.denominator for each in row))
        entries += [each.numerator * (scale // each.denominator) for each in row]
    # Each entry is updated once for each pivot, and grows to the length of a determinant.
    rank = min(height, width)
    words = 1 + rank * (max(map(int.bit_length, entries), default=0) + rank.bit_length()) / 64
    seconds = 1e-9 * len(entries) * rank * words**1.2
    leads, rest, divisor = child_process.call(_echelon, height, width + 1, entries, seconds=seconds, deadline=deadline)

    pivots = np.array([lead for lead in leads if lead < width], dtype=np.int64)
    slopes = np.empty((len(pivots), width - len(pivots)), dtype=object)
    x = np.full(width, Fraction(0))
    for index, pivot in enumerate(pivots):
        deadline.check()
        slopes[index] = [Fraction(-each, divisor) for each in rest[index][:-1]]
        x[pivot] = Fraction(rest[index][-1], divisor)
    return pivots, slopes, None if width in leads else x


def _echelon(height: int, width: int, entries: list[int]) -> tuple[list[int], list[list[int]], int]:
    """The reduced echelon form: where each row begins, its free columns and last column, and their one divisor."""
    reduced, divisor, rank = fmpz_mat(height, width, entries).rref()
    rows = reduced.tolist()[:rank]
    leads = [next(column for column, entry in enumerate(row) if entry) for row in rows]
    kept = [*sorted(set(range(width - 1)) - set(leads)), width - 1]
    return leads, [[int(row[column]) for column in kept] for row in rows], int(divisor)
