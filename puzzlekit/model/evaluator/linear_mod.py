"""Judge linear equations mod m, and multiply their matrix by vectors."""

from dataclasses import replace

import numpy as np

from puzzlekit.linalg.matrices import Sparse, Stencil, listed
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.linear_mod import LinearMod

BAND_CELLS = 2**18


def judge_equations(expr: LinearMod, low: Ints, high: Ints | None) -> tuple[Flags, Flags]:
    """Where each equation surely holds, and where it still may. `high` is None on complete answers."""
    shape = (len(low), *expr.shape)
    if expr.operand._low < 0 or expr.operand._high >= expr.modulus:
        residues = (low.astype(object if low.dtype == object else np.int64) % expr.modulus).astype(np.int64)
    else:
        residues = low
    holds = _equations_met(expr, residues).reshape(shape)
    if high is None:
        return holds, holds
    entries = listed(expr.matrix)
    undecided = np.zeros((len(low), expr.size), bool)
    answers, terms = np.nonzero((low != high)[:, entries.cols])
    undecided[answers, entries.rows[terms]] = True
    return holds & ~undecided.reshape(shape), holds | undecided.reshape(shape)


def _equations_met(expr: LinearMod, residues: Ints) -> Flags:
    matrix, target = expr.matrix, expr.target.reshape(-1)
    if not isinstance(matrix, Stencil) or matrix.wrap or expr.size <= BAND_CELLS:
        return np.asarray(product(matrix, expr.modulus, residues) == target)
    # A huge board goes in bands of rows that stay in the cache, each with the rows round it that reach into it.
    (rows, cols), met = matrix.grid, np.empty(residues.shape, bool)
    reach = max((abs(down) for down, _, _ in matrix.reach), default=0)
    height = max(BAND_CELLS // cols, 4 * reach, 1)
    for top in range(0, rows, height):
        bottom, first, last = min(top + height, rows), max(top - reach, 0), min(top + height + reach, rows)
        sums = product(
            replace(matrix, grid=(last - first, cols)), expr.modulus, residues[:, first * cols : last * cols]
        )
        band = slice(top * cols, bottom * cols)
        np.equal(sums[:, (top - first) * cols : (bottom - first) * cols], target[band], out=met[:, band])
    return met


def product(matrix: Sparse | Stencil, modulus: int, vectors: Ints, transposed: bool = False) -> Ints:
    """The matrix, or its transpose, times each row of `vectors`, which hold residues."""
    terms = len(matrix.reach if isinstance(matrix, Stencil) else matrix.values) + 1
    peak = terms * (modulus - 1) ** 2 + 1
    kind = np.uint8 if peak < 256 else np.int64 if peak < 2**62 else object
    vectors = vectors.astype(kind, copy=False)
    if isinstance(matrix, Stencil):
        total = _spread(matrix, vectors.reshape(len(vectors), *matrix.grid), modulus, -1 if transposed else 1)
    else:
        rows, cols = (matrix.cols, matrix.rows) if transposed else (matrix.rows, matrix.cols)
        total = np.zeros((len(vectors), matrix.shape[transposed]), kind)
        weights = (matrix.values.astype(np.int64) % modulus).astype(kind)
        for sums, vector in zip(total, vectors, strict=True):
            np.add.at(sums, rows, weights * vector[cols])
    if modulus & (modulus - 1):
        total %= modulus
    else:
        total &= modulus - 1  # division is several times slower
    return total.reshape(len(vectors), matrix.shape[transposed])


def _spread(stencil: Stencil, grids: Ints, modulus: int, direction: int) -> Ints:
    total = np.zeros_like(grids)
    for down, right, weight in stencil.reach:
        scaled = grids if weight % modulus == 1 else grids * (weight % modulus)
        for to_rows, from_rows in _shifts(down * direction, stencil.grid[0], stencil.wrap):
            for to_cols, from_cols in _shifts(right * direction, stencil.grid[1], stencil.wrap):
                total[:, to_rows, to_cols] += scaled[:, from_rows, from_cols]
    return total


def _shifts(by: int, length: int, wrap: bool) -> list[tuple[slice, slice]]:
    """The (to, from) slices that move a line along."""
    moves = [by % length, by % length - length] if wrap and length else [by]
    return [
        (slice(max(move, 0), length + min(move, 0)), slice(max(-move, 0), length - max(move, 0)))
        for move in moves
        if abs(move) < length
    ]
