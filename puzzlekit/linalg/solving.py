"""The public way in: validate, choose an engine, verify."""

from typing import Any

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.solution import Solutions


def solve(
    a: Any,
    b: Any,
    modulus: int | None = None,
    *,
    exact: bool = False,
    method: str | None = None,
    timeout: float | None = None,
) -> Solutions:
    """Find every x with Ax = b: mod `modulus`, over the rationals if `exact`, and otherwise over the reals.

    `a` has any shape and rank. It is nested lists, a NumPy array, a SciPy sparse matrix, a `Sparse` or a `Stencil`.
    Under a modulus, `method` forces "polynomial", "sparse" or "dense". Raises `Undecided` after `timeout` seconds.

    >>> solve([[2, 3], [3, 2]], [1, 5], modulus=6).particular
    array([5, 1])
    """
    from puzzlekit.linalg import operands, verification

    deadline = Deadline(timeout)
    if modulus is not None:
        from puzzlekit.linalg.congruences import solve_mod

        modulus = operands.valid_modulus(modulus)
        a, b = operands.valid_system(a, b, operands.integers)
        solutions = solve_mod(a, b, modulus, method=method, deadline=deadline)
        verification.verify_mod(a, b, solutions, modulus, deadline)
    elif method is not None:
        raise InputError(f"method={method!r} applies only under a modulus; give a modulus or leave the method out")
    elif exact:
        from puzzlekit.linalg import rationals

        a, b = operands.dense_system(a, b, operands.fractions, deadline)
        solutions = rationals.solve(a, b, deadline)
        verification.verify_exact(a, b, solutions, deadline)
    else:
        from puzzlekit.linalg import reals

        a, b = operands.dense_system(a, b, operands.floats, deadline)
        solutions = reals.solve(a, b, deadline)
        verification.verify_real(a, b, solutions)
    return solutions
