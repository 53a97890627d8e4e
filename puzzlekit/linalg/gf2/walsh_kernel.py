"""The compiled Walsh-Hadamard transform, which scores one block of a code's words.

A choice is split into a lane (its low bits), a row and a block (its high bits). Lanes are summed directly, so every
butterfly works on whole rows and vectorises. Narrow tables are used only where no sum can overflow them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.kernels import kernel
from puzzlekit.kernels.primitives import bit_count

LANE_BITS = 8
LANES = 1 << LANE_BITS

Table = NDArray[np.signedinteger[Any]]


class Terms(NamedTuple):
    """The score of a choice c is the sum of `amplitudes[j]`, negated where c & `keys[j]` has an odd number of bits."""

    keys: NDArray[np.int64]
    amplitudes: NDArray[np.int64]


def _example(dtype: type) -> tuple[Any, ...]:
    return Terms(*np.zeros((2, 1), np.int64)), *np.zeros((2, 1, 1), dtype), 0


@kernel(example=lambda: _example(np.int16))
def narrow_transform(terms: Terms, signs: Table, table: Table, block: int) -> None:
    transform(terms, signs, table, block)


@kernel(example=lambda: _example(np.int64))
def wide_transform(terms: Terms, signs: Table, table: Table, block: int) -> None:
    transform(terms, signs, table, block)


def transform(terms: Terms, signs: Table, table: Table, block: int) -> None:
    """Fill `table`, which has 4^k rows, with the scores of a block. `signs` is a Hadamard matrix."""
    scatter(terms, signs, table, block)
    stride = 1
    while stride < len(table):
        for base in range(0, len(table), 4 * stride):
            for row in range(base, base + stride):
                butterfly(table[row], table[row + stride], table[row + 2 * stride], table[row + 3 * stride])
        stride *= 4


def scatter(terms: Terms, signs: Table, table: Table, block: int) -> None:
    for row in range(len(table)):
        line = table[row]
        for lane in range(len(line)):
            line[lane] = 0
    high_bits = block * len(table) * LANES
    for term in range(len(terms.keys)):
        key = terms.keys[term]
        amplitude = terms.amplitudes[term] * (1 - 2 * (bit_count(key & high_bits) & 1))
        line, pattern = table[key >> LANE_BITS & len(table) - 1], signs[key & LANES - 1]
        for lane in range(len(line)):
            line[lane] += amplitude * pattern[lane]


def butterfly(a: Table, b: Table, c: Table, d: Table) -> None:
    """Two levels of the transform at once."""
    entry = a.dtype.type  # without these casts Numba widens the sums, and a vector holds a quarter as many
    for lane in range(len(a)):
        ab_sum, ab_difference = entry(a[lane] + b[lane]), entry(a[lane] - b[lane])
        cd_sum, cd_difference = entry(c[lane] + d[lane]), entry(c[lane] - d[lane])
        a[lane], b[lane] = ab_sum + cd_sum, ab_difference + cd_difference
        c[lane], d[lane] = ab_sum - cd_sum, ab_difference - cd_difference
