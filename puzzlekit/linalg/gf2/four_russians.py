"""Gauss-Jordan elimination by the Method of Four Russians, one word of 64 columns at a time.

The step for a word is first planned, from that word alone, and then applied to each block of columns. No row moves.
Words are int64 here, since Numba turns a mix of signed and unsigned into floats.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.kernels import kernel

Ints = NDArray[np.int64]

TABLE_ROWS = 8 * 256
"""Row 256 t + s of the tables is the sum of what the value s names in byte t of a word."""


class Step(NamedTuple):
    """Each row is to gain the `sources` that the bits of its selector name."""

    sources: Ints  # for each of the 64 columns, the row that becomes its pivot, or -1
    selectors: Ints


class Basis(NamedTuple):
    """For each pivot column, a word that is 0 in all the others, and the sources that add up to it."""

    words: Ints
    recipes: Ints
    recipe_tables: Ints


def new_step(height: int) -> Step:
    return Step(np.full(64, -1, np.int64), np.zeros(height, np.int64))


def new_basis() -> Basis:
    return Basis(np.zeros(64, np.int64), np.zeros(64, np.int64), np.zeros(TABLE_ROWS, np.int64))


@kernel(example=lambda: (np.zeros(1, np.int64), np.zeros(1, bool), new_basis(), new_step(1)))
def plan_step(words: Ints, taken: NDArray[np.bool], basis: Basis, step: Step) -> None:
    """Pick pivots among the rows not yet `taken`, and work out what clears their columns in every other row."""
    found = 0
    for row in range(len(words)):
        if found < 64 and words[row] and not taken[row] and adopt(words[row], row, basis, step.sources):
            taken[row] = True
            found += 1
    tables = basis.recipe_tables
    for bit in range(64):
        base, size = bit // 8 * 256, 1 << bit % 8
        for entry in range(base, base + size):
            tables[entry + size] = tables[entry] ^ basis.recipes[bit]
    for row in range(len(words)):
        for byte in range(8):
            step.selectors[row] ^= tables[256 * byte + (words[row] >> 8 * byte & 255)]
    for bit in range(64):
        if step.sources[bit] >= 0:
            step.selectors[step.sources[bit]] = basis.recipes[bit] ^ single_bit(bit)


def adopt(word: int, row: int, basis: Basis, sources: Ints) -> bool:
    """Add a row's word to the basis, unless the basis already spans it."""
    rest, recipe = word, 0
    for bit in range(64):
        chosen = -(word >> bit & 1)
        rest ^= basis.words[bit] & chosen
        recipe ^= basis.recipes[bit] & chosen
    if rest == 0:
        return False
    lead = 0
    while not rest >> lead & 1:
        lead += 1
    recipe ^= single_bit(lead)
    for bit in range(64):
        if basis.words[bit] >> lead & 1:
            basis.words[bit] ^= rest
            basis.recipes[bit] ^= recipe
    basis.words[lead], basis.recipes[lead], sources[lead] = rest, recipe, row
    return True


def single_bit(bit: int) -> int:
    return 1 << bit if bit < 63 else -1 << bit


@kernel(example=lambda: (np.zeros((1, 1), np.int64), new_step(1), np.zeros((1, 1), np.int64)))
def apply_step(block: Ints, step: Step, tables: Ints) -> None:
    """Eight look-ups stand for up to 64 additions of rows."""
    fill_tables(block, step.sources, tables)
    for row in range(len(block)):
        selector = step.selectors[row]
        if selector:
            target = block[row]
            a, b = tables[selector & 255], tables[256 + (selector >> 8 & 255)]
            c, d = tables[512 + (selector >> 16 & 255)], tables[768 + (selector >> 24 & 255)]
            e, f = tables[1024 + (selector >> 32 & 255)], tables[1280 + (selector >> 40 & 255)]
            g, h = tables[1536 + (selector >> 48 & 255)], tables[1792 + (selector >> 56 & 255)]
            for at in range(len(target)):
                target[at] ^= a[at] ^ b[at] ^ c[at] ^ d[at] ^ e[at] ^ f[at] ^ g[at] ^ h[at]


def fill_tables(block: Ints, sources: Ints, tables: Ints) -> None:
    """Each bit doubles its table. Entry 0 stays 0, and no selector has a bit without a source."""
    for bit in range(64):
        if sources[bit] >= 0:
            base, size, source = bit // 8 * 256, 1 << bit % 8, block[sources[bit]]
            for entry in range(base, base + size):
                without, including = tables[entry], tables[entry + size]
                for at in range(len(source)):
                    including[at] = without[at] ^ source[at]
