"""Which of the three methods can take a matrix, and which suits it best."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError, Unsupported, nearest
from puzzlekit.linalg.gf2.bits import parity
from puzzlekit.linalg.gf2.five_point import PolynomialSolutions, is_five_point
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.matrices import Sparse, Stencil

Matrix = NDArray[Any] | Sparse | Stencil

METHODS = ("polynomial", "sparse", "dense")


def methods(a: Matrix) -> list[str]:
    """The methods that can take `a`, the most suitable first."""
    height, width = a.shape
    crowded = isinstance(a, np.ndarray) or 16 * _entries(a) > height * width
    preferred = ("polynomial", "dense", "sparse") if crowded else METHODS
    return [method for method in preferred if not _obstacle(a, method)]


def solve(a: Matrix, b: NDArray[Any], *, method: str | None = None, deadline: Deadline = NEVER) -> BinarySolutions:
    """Solve Ax = b mod 2. The deadline also bounds any long work that the result puts off."""
    if b.shape != a.shape[:1]:
        raise InputError(f"b needs one entry for each of the {a.shape[0]} rows of A, but has the shape {b.shape}")
    if method is None:
        # A dense array is scanned for its entries only if the dense method cannot take it.
        fits = isinstance(a, np.ndarray) and not _obstacle(a, "dense")
        method = "dense" if fits else next(iter(methods(a)), "sparse")
    if method not in METHODS:
        raise InputError(f"there is no method {method!r}; {nearest(method, METHODS)}")
    if obstacle := _obstacle(a, method):
        others = methods(a)
        raise Unsupported(obstacle + (f"; use method={others[0]}" if others else ""))
    deadline.check()
    if not isinstance(a, Stencil):
        return _eliminate(a, b, method, deadline)
    found = (
        PolynomialSolutions(a.grid, b, deadline)
        if method == "polynomial"
        else _eliminate(a.sparse(), b, method, deadline)
    )
    found.grid = a.grid
    return found


def _eliminate(a: NDArray[Any] | Sparse, b: NDArray[Any], method: str, deadline: Deadline) -> BinarySolutions:
    if method == "dense":
        from puzzlekit.linalg.gf2.dense import DenseSolutions, augment

        return DenseSolutions(augment(a, b), a.shape[1], deadline)
    from puzzlekit.linalg.gf2.sparse import SparseSolutions

    if isinstance(a, np.ndarray):
        rows, cols = np.nonzero(parity(a))
        a = Sparse((a.shape[0], a.shape[1]), rows, cols, np.ones_like(rows))
    return SparseSolutions(a, b, deadline)


def _obstacle(a: Matrix, method: str) -> str | None:
    height, width = a.shape
    if method == "polynomial" and not (isinstance(a, Stencil) and height and is_five_point(a)):
        return "the polynomial method needs a plain rectangle on which each cell acts on itself and its four neighbours"
    if method == "dense" and height * width > limits.BINARY_DENSE_ENTRIES:
        return f"a dense matrix of {height:,} by {width:,} is past the limit of {limits.BINARY_DENSE_ENTRIES:,} entries"
    if method == "sparse" and (size := max(_entries(a), height, width)) > limits.BINARY_SPARSE_ENTRIES:
        limit = limits.BINARY_SPARSE_ENTRIES
        return f"a sparse matrix of {size:,} entries, rows or columns is past the limit of {limit:,}"
    return None


def _entries(a: Matrix) -> int:
    if isinstance(a, Stencil):
        return a.shape[0] * len(a.reach)
    return len(a.values) if isinstance(a, Sparse) else int(np.count_nonzero(a))
