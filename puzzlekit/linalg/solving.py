"""The public way in: validate, choose an engine, verify."""

from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.echelon import Echelon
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
    else:
        solutions = _exactly(a, b, deadline) if exact else _in_floats(a, b, deadline)
    return solutions


def _exactly(a: Any, b: Any, deadline: Deadline) -> Echelon:
    from puzzlekit.linalg import operands, rationals, verification

    a, b = operands.dense_system(a, b, operands.fractions, deadline)
    solutions = rationals.solve(a, b, deadline)
    verification.verify_exact(a, b, solutions, deadline)
    return solutions


def _rank_mod_prime(a: Any, b: Any, deadline: Deadline) -> int:
    """Far quicker than the rank in fractions, and equal to it unless the prime divides every largest minor."""
    from flint import nmod_mat

    from puzzlekit.linalg import operands

    matrix, prime = operands.dense_system(a, b, operands.fractions, deadline)[0], 2**62 - 57
    entries = [each.numerator * pow(each.denominator % prime or 1, -1, prime) % prime for each in matrix.flat]
    return int(nmod_mat(*matrix.shape, entries, prime).rank())


def _in_floats(a: Any, b: Any, deadline: Deadline) -> Solutions:
    """Floating point can prove a rank full but never short, so a short one is checked in fractions if it can be."""
    from puzzlekit.linalg import operands, reals, verification

    matrix, vector = operands.dense_system(a, b, operands.floats, deadline)
    solutions = reals.solve(matrix, vector, deadline)
    verification.verify_real(matrix, vector, solutions)
    if solutions.rank != min(matrix.shape) and matrix.any():
        words = 1 + int(np.ptp(np.frexp(matrix[matrix != 0])[1])) // 64
        too_large = matrix.size * words**2 > limits.EXACT_RANK_ENTRIES
        if too_large or operands.dense_system(a, vector, operands.rounded, deadline)[0].any():
            solutions.rank_in_doubt = True
        elif _rank_mod_prime(a, b, deadline) > (solutions.rank or 0):
            return _exactly(a, b, deadline).converted(operands.floats)
    return solutions
