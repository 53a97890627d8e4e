"""Sparse elimination mod m: peel the system to a small dense core, and solve that."""

import numpy as np
from numpy.typing import DTypeLike

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.linalg.memory import require_room
from puzzlekit.linalg.modular import dense
from puzzlekit.linalg.modular.arithmetic import reduced, residues
from puzzlekit.linalg.modular.coset import Coset
from puzzlekit.linalg.solution import Array
from puzzlekit.linalg.triangular import Triangle


def solve(a: Sparse, b: Array, modulus: int, deadline: Deadline) -> Coset:
    """Solve a system whose right side is already residues."""
    triangle = Triangle.of(_merged(a, modulus), b, modulus, deadline)
    require_room("the dense core of this sparse system", (len(triangle.left), len(triangle.free) - 1), b.dtype)
    equations = _core(triangle, b.dtype, deadline)
    core = dense.solve(equations[:, :-1], reduced(-equations[:, -1], modulus), modulus, deadline)

    def span(coefficients: Array, deadline: Deadline) -> Array:
        free = np.vstack([core.span(coefficients, deadline), np.zeros(coefficients.shape[1], b.dtype)])
        return np.hstack([values[: a.shape[1]].copy() for values in triangle.extend_many(free, deadline)])

    if core.solvable:
        witness = triangle.extend(np.append(core._witness, 1), deadline)[:-1]
    else:
        witness = triangle.transposed().extend(core._witness, deadline)
    return Coset(modulus, "sparse", a.shape[1], list(core.orders), span, witness, solvable=core.solvable)


def _core(triangle: Triangle, dtype: DTypeLike, deadline: Deadline) -> Array:
    """The left rows in terms of the free columns. The cost grows with whichever of the two are fewer."""
    if len(triangle.left) + 1 < len(triangle.free):
        return _core(triangle.transposed(), dtype, deadline).T
    return triangle.left_sums(np.eye(len(triangle.free), dtype=dtype), deadline)


def _merged(a: Sparse, modulus: int) -> Sparse:
    """Sort the entries by row, add up those in one place and drop the zeros."""
    places = a.rows.astype(np.int64) * a.shape[1] + a.cols
    order = np.argsort(places, kind="stable")
    places = places[order]
    first = np.flatnonzero(np.diff(places, prepend=-1))
    values = reduced(np.add.reduceat(residues(a.values, modulus)[order], first), modulus)
    rows, cols = np.divmod(places[first[values != 0]], max(1, a.shape[1]))
    return Sparse(a.shape, rows, cols, values[values != 0])
