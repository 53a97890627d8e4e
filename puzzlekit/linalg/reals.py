"""Approximate solutions over the reals, from a singular value decomposition of the rescaled matrix.

The units of an equation or an unknown must not decide the rank, so rows and columns are first scaled by powers of two,
which rounds nothing.
"""

from typing import NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg import child_process
from puzzlekit.linalg.echelon import Echelon
from puzzlekit.linalg.solution import Array

RANK_TOLERANCE = 1e-15
"""A singular value counts if it is above this, times the largest, times the matrix's longer side."""

TOLERANCE = 1e-12
"""Equations conflict if they miss by more than this share of the size of their terms."""

PIVOT_SHARE = 0.01
"""The leftmost column is the pivot, as on paper, unless it is weaker than this share of the strongest."""

NOISE = 1e-14
REFINEMENTS = 3
BALANCINGS = 30


class Attempt(NamedTuple):
    """The outcome under one scaling. `error` is the worst miss of a sum, as a share of the size of its own terms."""

    pivots: Array
    slopes: Array
    witness: Array
    solvable: bool
    error: float


def solve(a: Array, b: Array, deadline: Deadline) -> Echelon:
    seconds = 2e-9 * a.size * min(a.shape) + 1e-7 * a.size
    best = child_process.call(_best_attempt, a, b, seconds=seconds, deadline=deadline)
    if not (np.isfinite(best.slopes).all() and np.isfinite(best.witness).all()):
        raise InputError("the solution is outside the range of floating point; solve the system exactly instead")
    return Echelon("svd", best.pivots, best.slopes, best.witness, solvable=best.solvable)


@np.errstate(all="ignore")
def _best_attempt(a: Array, b: Array) -> Attempt:
    """Scaling can hide rank but never invent it, so of several scalings the one that shows most is right."""
    attempts = [_attempt(a, b, np.zeros(a.shape[1], dtype=np.int64))]
    if len(attempts[0].pivots) < min(a.shape):
        attempts.append(_attempt(a, b, _balanced_columns(a)))
    if max(each.error for each in attempts) > TOLERANCE:
        attempts.append(_attempt(a, b, _balanced_columns(np.column_stack([a, b]))[:-1]))
    return min(attempts, key=lambda each: (-len(each.pivots), max(each.error, TOLERANCE)))


def _attempt(a: Array, b: Array, cols: Array) -> Attempt:
    rows, cols = _scales(a, cols)
    matrix = np.ldexp(a, rows[:, None] + cols)
    u, s, v = np.linalg.svd(matrix, full_matrices=False)
    rank = np.count_nonzero(s > RANK_TOLERANCE * max(a.shape) * s.max(initial=0))
    u, s, v = u[:, :rank], s[:rank], v[:rank]
    # b takes one more scale of its own, so that neither it nor its square leaves the range of a float.
    lift = -int((np.frexp(b)[1] + rows)[b != 0].max()) if b.any() else 0
    target = np.ldexp(b, rows + lift)
    pivots = _pivots(v)
    free = np.delete(np.arange(len(cols)), pivots)
    kept = matrix[:, pivots]
    found = _refined(kept, np.linalg.solve(v[:, pivots], (u / s).T), np.column_stack([-matrix[:, free], target]))
    slopes = np.ldexp(found[:, :-1], cols[pivots, None] - cols[free])

    residual = target - kept @ found[:, -1]
    terms = abs(kept) @ abs(found[:, -1]) + abs(target)
    # y combines the equations so that their left sides cancel, and y @ y is what remains on the right.
    y = _outside(u, residual)
    if len(blank := np.flatnonzero(~matrix.any(axis=1) & (b != 0))):
        y = np.eye(1, len(b), blank[0])[0]
    elif y @ y <= TOLERANCE * max(abs(y) @ terms, residual @ residual):
        x = np.zeros(len(cols))
        x[pivots] = np.ldexp(found[:, -1], cols[pivots] - lift)
        underflowed = abs(np.ldexp(x[pivots], lift - cols[pivots]) - found[:, -1]) > TOLERANCE * abs(found[:, -1])
        x[pivots[underflowed]] = np.nan
        return Attempt(pivots, slopes, x, True, np.nan_to_num(abs(residual) / terms).max(initial=0))
    y = np.where(abs(y) > NOISE * abs(y).max(), y, 0.0)
    error = np.nan_to_num(abs(y @ matrix) / (abs(y) @ abs(matrix))).max(initial=0)
    y = np.ldexp(y, rows - (np.frexp(y)[1] + rows)[y != 0].max())
    return Attempt(pivots, slopes, y / abs(y).max(), False, error)


def _scales(a: Array, cols: Array) -> tuple[Array, Array]:
    """From these column scales, the powers of two that bring the largest entry of each row and column near 1."""
    exponents = np.where(a != 0, np.frexp(a)[1], -np.inf)
    rows = -np.nan_to_num((exponents + cols).max(axis=1, initial=-np.inf), neginf=0).astype(np.int64)
    return rows, -np.nan_to_num((exponents + rows[:, None]).max(axis=0, initial=-np.inf), neginf=0).astype(np.int64)


def _balanced_columns(a: Array) -> Array:
    """Column scales that, with row scales, bring the entries other than 0 nearest to 1 in the geometric mean."""
    present, exponents = (a != 0).astype(np.float64), np.frexp(a)[1]
    row_totals, row_counts = exponents.sum(axis=1), np.maximum(1, present.sum(axis=1))
    col_totals, col_counts = exponents.sum(axis=0), np.maximum(1, present.sum(axis=0))
    cols = np.zeros(a.shape[1])
    for _ in range(BALANCINGS):
        rows = -(row_totals + present @ cols) / row_counts
        cols = -(col_totals + rows @ present) / col_counts
    return np.rint(cols).astype(np.int64)


def _pivots(v: Array) -> Array:
    """As many independent columns as `v` has rows, by Gram-Schmidt."""
    rank, width = v.shape
    if rank == width:
        return np.arange(width)
    chosen = np.zeros(rank, dtype=np.int64)
    basis = np.zeros((rank, rank))
    remaining = (v * v).sum(axis=0)
    for step in range(rank):
        chosen[step] = np.argmax(remaining >= PIVOT_SHARE**2 * remaining.max())
        direction = _outside(basis[:step].T, v[:, chosen[step]])
        basis[step] = direction / np.linalg.norm(direction)
        remaining -= (basis[step] @ v) ** 2
    return np.sort(chosen)


def _outside(basis: Array, vector: Array) -> Array:
    """The part of a vector at right angles to orthonormal columns. The second pass removes the first's rounding."""
    for _ in range(2):
        vector = vector - basis @ (vector @ basis)
    return vector


def _refined(matrix: Array, inverse: Array, wanted: Array) -> Array:
    """Solve for each column of `wanted`, and give 0 for entries that are only rounding noise."""
    found = inverse @ wanted
    for _ in range(REFINEMENTS):
        found += inverse @ (wanted - matrix @ found)
    tidy = np.where(abs(found) > NOISE * abs(found).max(axis=0, initial=0), found, 0.0)
    allowed = abs(wanted - matrix @ found) + NOISE * (abs(matrix) @ abs(tidy) + abs(wanted))
    return np.where((abs(wanted - matrix @ tidy) <= allowed).all(axis=0), tidy, found) + 0.0
