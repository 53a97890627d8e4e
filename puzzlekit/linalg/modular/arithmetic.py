"""Arrays of residues, and sums and products of them that never overflow."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.solution import Array

WORD_MODULUS = 2**31
"""Up to here a product of two residues fits in 64 bits. Past it, residues are Python integers."""

LIMB = 2**16
EXACT_DOUBLE = 2**53
SLICE_WORDS = 2**30
SLICE_OBJECTS = 2**24


def residue_type(modulus: int) -> DTypeLike:
    return np.int64 if modulus <= WORD_MODULUS else object


def narrowest(largest: int) -> DTypeLike:
    """The smallest signed type that holds magnitudes up to `largest`."""
    return np.min_scalar_type(-largest - 1)


def residues(values: Array, modulus: int) -> Array:
    """Copy integers of any type into 0..m-1."""
    wide = residue_type(modulus) if np.can_cast(values.dtype, np.int64) else object
    return reduced(values.astype(wide, copy=False), modulus).astype(residue_type(modulus), copy=False)


def reduced(values: Array, modulus: int) -> Array:
    # NumPy vectorises division by a scalar, but not the remainder.
    return values % modulus if values.dtype == object else values - values // modulus * modulus


def content(values: Array, modulus: int) -> int:
    """The greatest divisor of the modulus that divides every value."""
    return math.gcd(int(np.gcd.reduce(values.ravel(), initial=0)), modulus)


def is_prime(number: int) -> bool:
    if number <= WORD_MODULUS:
        return all(number % divisor for divisor in range(2, math.isqrt(number) + 1))
    from flint import fmpz

    return bool(fmpz(number).is_probable_prime())  # Baillie-PSW: exact to 2^64, with no known exception beyond


def product(left: Array, right: Array, modulus: int, deadline: Deadline) -> Array:
    """The matrix product mod m, in slices short enough to stop between."""
    if left.dtype == object:
        multiply, work = _long_product, SLICE_OBJECTS // (1 + modulus.bit_length() // 128) ** 2
    else:
        multiply, work = _word_product, SLICE_WORDS
    result = np.zeros((len(left), right.shape[1]), dtype=left.dtype)
    # Square tiles of the result need the least converting for their work.
    side = max(1, math.isqrt(work // max(64, len(right))))
    for top in range(0, len(left), side):
        if left[top : top + side].any():
            for start in range(0, right.shape[1], side):
                deadline.check()
                tile = multiply(left[top : top + side], right[:, start : start + side], modulus)
                result[top : top + side, start : start + side] = tile
    return result


def _word_product(left: Array, right: Array, modulus: int) -> Array:
    if len(right) * modulus**2 <= EXACT_DOUBLE:
        return reduced(_blas(left, right), modulus)
    if len(right) * LIMB**2 > EXACT_DOUBLE:
        half = len(right) // 2
        first = _word_product(left[:, :half], right[:half], modulus)
        return reduced(first + _word_product(left[:, half:], right[half:], modulus), modulus)
    (left_high, left_low), (right_high, right_low) = divmod(left, LIMB), divmod(right, LIMB)
    total = reduced(_blas(left_high, right_high), modulus)
    total = reduced(total * LIMB + _blas(left_high, right_low) + _blas(left_low, right_high), modulus)
    return reduced(total * LIMB + _blas(left_low, right_low), modulus)


def _blas(left: Array, right: Array) -> Array:
    """BLAS has no integer product, but in doubles nothing is rounded while every sum stays within 2^53."""
    return (left.astype(np.float64) @ right.astype(np.float64)).astype(np.int64)


def _long_product(left: Array, right: Array, modulus: int) -> Array:
    whole: Any
    if min(*left.shape, right.shape[1]) < 8:  # converting would cost more than FLINT saves
        whole = left @ right
    else:
        from flint import fmpz_mat

        entries = (fmpz_mat(left.tolist()) * fmpz_mat(right.tolist())).entries()
        whole = np.array(list(map(int, entries)), dtype=object).reshape(len(left), -1)
    return reduced(whole, modulus)
