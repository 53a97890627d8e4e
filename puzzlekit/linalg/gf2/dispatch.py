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
from puzzlekit.linalg.matrices import Matrix, Stencil, listed, nonzeros

METHODS = ("polynomial", "sparse", "dense")


def methods(a: Matrix) -> list[str]:
    """The methods that can take `a`, the most suitable first."""
    height, width = a.shape
    crowded = isinstance(a, np.ndarray) or 16 * nonzeros(a) > height * width
    preferred = ("polynomial", "dense", "sparse") if crowded else METHODS
    return [method for method in preferred if not _obstacle(a, method)]


def solve(a: Matrix, b: NDArray[Any], *, method: str | None = None, deadline: Deadline = NEVER) -> BinarySolutions:
    """Solve Ax = b mod 2. The deadline also bounds any long work that the result puts off."""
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
    found = _eliminate(a, b, method, deadline)
    found.grid = a.grid if isinstance(a, Stencil) else None
    return found


def _eliminate(a: Matrix, b: NDArray[Any], method: str, deadline: Deadline) -> BinarySolutions:
    if method == "polynomial" and isinstance(a, Stencil):
        return PolynomialSolutions(a.grid, b, deadline)
    if method == "dense":
        from puzzlekit.linalg.gf2.dense import DenseSolutions, augment

        return DenseSolutions(augment(a.sparse() if isinstance(a, Stencil) else a, b), a.shape[1], deadline)
    from puzzlekit.linalg.gf2.sparse import SparseSolutions

    return SparseSolutions(listed(parity(a) if isinstance(a, np.ndarray) else a), b, deadline)


def _obstacle(a: Matrix, method: str) -> str | None:
    height, width = a.shape
    if method == "polynomial" and not (isinstance(a, Stencil) and height and is_five_point(a)):
        return "the polynomial method needs a plain rectangle on which each cell acts on itself and its four neighbours"
    if method == "dense" and height * width > limits.BINARY_DENSE_ENTRIES:
        return f"a dense matrix of {height:,} by {width:,} is past the limit of {limits.BINARY_DENSE_ENTRIES:,} entries"
    if method == "sparse" and (size := max(nonzeros(a), height, width)) > limits.BINARY_SPARSE_ENTRIES:
        limit = limits.BINARY_SPARSE_ENTRIES
        return f"a sparse matrix of {size:,} entries, rows or columns is past the limit of {limit:,}"
    return None
