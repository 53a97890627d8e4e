"""Systems mod m for callers that validate and verify for themselves. Each engine is imported when it is needed."""

from collections.abc import Iterator

import numpy as np

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError, nearest
from puzzlekit.linalg.matrices import Matrix, listed, nonzeros
from puzzlekit.linalg.memory import capacity, require_room, written_out
from puzzlekit.linalg.solution import Array, Solutions

SMALL_ENTRIES = 20_000
SPARSE_SHARE = 0.02


def methods(a: Matrix, modulus: int) -> tuple[str, ...]:
    """The methods that apply to this matrix, the most suitable first."""
    if modulus == 2:
        from puzzlekit.linalg import gf2

        return tuple(gf2.methods(a))
    from puzzlekit.linalg.modular.arithmetic import residue_type

    entries = a.shape[0] * a.shape[1]
    if entries > capacity(residue_type(modulus)):
        return ("sparse",)
    is_sparse = entries > SMALL_ENTRIES and nonzeros(a) <= SPARSE_SHARE * entries
    return ("sparse", "dense") if is_sparse else ("dense", "sparse")


def solve_mod(a: Matrix, b: Array, modulus: int, *, method: str | None = None, deadline: Deadline = NEVER) -> Solutions:
    """Solve Ax ≡ b for integer `a` and flat `b`."""
    if modulus == 2:
        from puzzlekit.linalg import gf2

        return gf2.solve(a, b, method=method, deadline=deadline)
    from puzzlekit.linalg.modular.arithmetic import residue_type, residues

    method = method or methods(a, modulus)[0]
    if method == "dense":
        from puzzlekit.linalg.modular import dense

        require_room("the matrix", a.shape, residue_type(modulus))
        matrix = written_out(a, lambda values: residues(values, modulus))
        if not isinstance(a, np.ndarray):
            matrix %= modulus  # entries at one place were added up
        return dense.solve(matrix, residues(b, modulus), modulus, deadline)
    if method == "sparse":
        from puzzlekit.linalg.modular import sparse

        if (count := max(nonzeros(a), *a.shape)) > (most := limits.SPARSE_ENTRIES):
            raise InputError(f"the matrix has {count:,} rows, columns or entries; above mod 2 the limit is {most:,}")
        return sparse.solve(listed(a), residues(b, modulus), modulus, deadline)
    raise InputError(f"there is no method {method!r} mod {modulus}; {nearest(method, methods(a, modulus))}")


def lightest(
    solutions: Solutions,
    weights: Array,
    *,
    prove: bool,
    grid: tuple[int, int] | None = None,
    deadline: Deadline = NEVER,
) -> Iterator[tuple[Array, bool]]:
    """Yield ever lighter solutions by weights·x, each with whether it is proven the lightest.

    The last may repeat the one before, to give the verdict. Without `prove`, the work is small and fixed.
    `grid` is the rectangle that the unknowns fill in reading order, if they do. It only makes the search faster.
    """
    if solutions.modulus == 2:
        from puzzlekit.linalg import gf2

        assert isinstance(solutions, gf2.BinarySolutions)
        solutions.grid = solutions.grid or grid
        return gf2.lightest(solutions, weights, prove=prove, deadline=deadline)
    from puzzlekit.linalg.modular.coset import Coset
    from puzzlekit.linalg.modular.min_weight import search

    assert isinstance(solutions, Coset)
    return search(solutions, weights, prove, deadline)
