"""Checking a solution or a certificate by plain multiplication, with no code from the engines."""

import math
from collections.abc import Iterator

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InternalFault
from puzzlekit.linalg.matrices import Matrix, Sparse, Stencil
from puzzlekit.linalg.solution import Array, Solutions

BLOCK_ENTRIES = 2**18
REAL_SLACK = 1e-9
"""Looser than the solver's tolerance: this is a test for faults, not for rounding."""


def verify_mod(a: Matrix, b: Array, solutions: Solutions, modulus: int, deadline: Deadline) -> None:
    if (x := solutions.particular) is not None:
        _require(np.array_equal(_times(a, x, modulus, deadline), _residues(b, modulus)), "solution")
    if (y := solutions.certificate) is not None:
        cancels = not _times(_transposed(a), y, modulus, deadline).any()
        _require(cancels and bool(_times(b[None], y, modulus, deadline)[0]), "certificate")


def verify_exact(a: Array, b: Array, solutions: Solutions, deadline: Deadline) -> None:
    if (x := solutions.particular) is not None:
        _require(_is_exactly(a, x, b, deadline), "solution")
    if (y := solutions.certificate) is not None:
        _require(_is_exactly(a.T, y, np.zeros(a.shape[1], dtype=object), deadline) and y @ b != 0, "certificate")


def verify_real(a: Array, b: Array, solutions: Solutions) -> None:
    if (x := solutions.particular) is not None:
        _require(_is_nearly(a, x, b), "solution")
    if (y := solutions.certificate) is not None:
        _require(_is_nearly(a.T, y, np.zeros(a.shape[1])) and bool(y @ b), "certificate")


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise InternalFault(f"the {what} that elimination found does not fit the system")


def _is_exactly(a: Array, x: Array, b: Array, deadline: Deadline) -> bool:
    scale = math.lcm(*(each.denominator for each in x))  # long fractions are slow to add
    whole = np.array([each.numerator * (scale // each.denominator) for each in x], dtype=object)
    for row, target in zip(a, b, strict=True):
        deadline.check()
        if row @ whole != target * scale:
            return False
    return True


def _is_nearly(a: Array, x: Array, b: Array) -> bool:
    with np.errstate(over="ignore"):
        size = abs(a).sum(axis=1) * abs(x).max(initial=0) + abs(b)
        return bool((abs(a @ x - b) <= REAL_SLACK * size).all())


def _residues(values: Array, modulus: int) -> Array:
    if modulus == 2:
        return np.asarray(values & 1, dtype=np.uint8)
    if modulus <= 2**31 and np.can_cast(values.dtype, np.int64):
        return values.astype(np.int64) % modulus
    return np.asarray(values.astype(object) % modulus, dtype=np.int64 if modulus <= 2**31 else object)


def _times(a: Matrix, x: Array, modulus: int, deadline: Deadline) -> Array:
    """Ax mod m. Each product is reduced before it is added; bytes may wrap mod 2, because 256 is even."""
    x = _residues(x, modulus)
    total = np.zeros(a.shape[0], dtype=x.dtype)

    def terms(entries: Array, values: Array) -> Array:
        deadline.check()
        products = _residues(entries, modulus) * values
        return products if modulus == 2 else products % modulus

    if isinstance(a, Stencil):
        for down, right, weight in a.reach:
            for to_rows, from_rows in _shifts(a.grid[0], down, a.wrap):
                for to_cols, from_cols in _shifts(a.grid[1], right, a.wrap):
                    moved = x.reshape(a.grid)[from_rows, from_cols]
                    total.reshape(a.grid)[to_rows, to_cols] += (
                        moved if weight == 1 else terms(np.array([weight]), moved)
                    )
    elif isinstance(a, Sparse):
        for start in range(0, len(a.values), BLOCK_ENTRIES):
            block = slice(start, start + BLOCK_ENTRIES)
            np.add.at(total, a.rows[block], terms(a.values[block], x[a.cols[block]]))
    else:
        step = max(1, BLOCK_ENTRIES // max(1, a.shape[1]))
        for start in range(0, len(a), step):
            total[start : start + step] = terms(a[start : start + step], x).sum(axis=1, dtype=x.dtype)
    return _residues(total, modulus)


def _shifts(size: int, by: int, wrap: bool) -> Iterator[tuple[slice, slice]]:
    """Where to, and where from, when a line of cells moves along."""
    for offset in (by % size, by % size - size) if wrap else (by,):
        if abs(offset) < size:
            yield slice(max(0, offset), size + min(0, offset)), slice(max(0, -offset), size - max(0, offset))


def _transposed(a: Matrix) -> Matrix:
    if isinstance(a, Stencil):
        return Stencil(a.grid, tuple((-down, -right, weight) for down, right, weight in a.reach), a.wrap)
    return Sparse((a.shape[1], a.shape[0]), a.cols, a.rows, a.values) if isinstance(a, Sparse) else a.T
