"""Gauss-Jordan elimination by the Method of Four Russians, one word of 64 columns at a time.

Words are int64 here, since Numba turns a mix of signed and unsigned into floats.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.kernels import kernel

Ints = NDArray[np.int64]

BLOCK = 32
"""Words of each row that are cleared together: few enough that the eight tables stay in the cache."""


class Panel(NamedTuple):
    """Working space for one word of columns."""

    pivot_row: Ints  # for each of the 64 columns, the row of its pivot, or -1
    selectors: Ints  # each row's word before clearing, which names the pivot rows that it needs
    tables: Ints  # row 256 t + s is the sum of the pivot rows that the value s names in byte t


def new_panel(height: int) -> Panel:
    return Panel(np.zeros(64, np.int64), np.zeros(height, np.int64), np.zeros((8 * 256, BLOCK), np.int64))


@kernel(example=lambda: (np.zeros((1, 1), np.int64), 0, 0, new_panel(1)))
def eliminate_word(matrix: Ints, word: int, rank: int, panel: Panel) -> int:
    """Find the pivots of one word, clear their columns in every other row, and return the new rank.

    Invariant: the words before `word` are reduced, so they are 0 in the rows from `rank` on.
    """
    found = find_pivots(matrix, word, rank, panel.pivot_row)
    if found:
        for row in range(len(matrix)):
            panel.selectors[row] = 0 if rank <= row < rank + found else matrix[row, word]
        for start in range(word - word % BLOCK, matrix.shape[1], BLOCK):
            stop = min(start + BLOCK, matrix.shape[1])
            fill_tables(matrix, start, stop, panel)
            add_from_tables(matrix, start, stop, panel)
    return rank + found


def find_pivots(matrix: Ints, word: int, rank: int, pivot_row: Ints) -> int:
    """Move rows that span this word up to `rank`, each reduced to 0 in the others' pivot columns. Count them."""
    for bit in range(64):
        pivot_row[bit] = -1
    found = 0
    for row in range(rank, len(matrix)):
        rest = remainder(matrix, row, word, pivot_row)
        if rest:
            lead = 0
            while not rest >> lead & 1:
                lead += 1
            swap_rows(matrix[row, word:], matrix[rank + found, word:])
            adopt_pivot(matrix, rank + found, word, lead, pivot_row)
            found += 1
            if found == 64:
                break
    return found


def remainder(matrix: Ints, row: int, word: int, pivot_row: Ints) -> int:
    """What would be left of a row's word if the pivots so far were cleared from it."""
    rest: int = matrix[row, word]
    if rest:
        for bit in range(64):
            if pivot_row[bit] >= 0:
                rest ^= matrix[pivot_row[bit], word] & -(matrix[row, word] >> bit & 1)
    return rest


def adopt_pivot(matrix: Ints, row: int, word: int, lead: int, pivot_row: Ints) -> None:
    for bit in range(64):
        if pivot_row[bit] >= 0 and matrix[row, word] >> bit & 1:
            add_row(matrix[row, word:], matrix[pivot_row[bit], word:])
    for other in pivot_row:
        if other >= 0 and matrix[other, word] >> lead & 1:
            add_row(matrix[other, word:], matrix[row, word:])
    pivot_row[lead] = row


def swap_rows(first: Ints, second: Ints) -> None:
    for at in range(len(first)):
        first[at], second[at] = second[at], first[at]


def add_row(target: Ints, source: Ints) -> None:
    for at in range(len(target)):
        target[at] ^= source[at]


def fill_tables(matrix: Ints, start: int, stop: int, panel: Panel) -> None:
    """Each bit doubles its table: the sums so far, then the same with its pivot row. Entry 0 is always 0."""
    for bit in range(64):
        base, size = bit // 8 * 256, 1 << bit % 8
        present = -1 if panel.pivot_row[bit] >= 0 else 0
        pivot = matrix[max(panel.pivot_row[bit], 0), start:stop]
        for entry in range(base, base + size):
            without, including = panel.tables[entry], panel.tables[entry + size]
            for at in range(len(pivot)):
                including[at] = without[at] ^ (pivot[at] & present)


def add_from_tables(matrix: Ints, start: int, stop: int, panel: Panel) -> None:
    tables = panel.tables
    for row in range(len(matrix)):
        selector = panel.selectors[row]
        if selector:
            target = matrix[row, start:stop]
            a, b = tables[selector & 255], tables[256 + (selector >> 8 & 255)]
            c, d = tables[512 + (selector >> 16 & 255)], tables[768 + (selector >> 24 & 255)]
            e, f = tables[1024 + (selector >> 32 & 255)], tables[1280 + (selector >> 40 & 255)]
            g, h = tables[1536 + (selector >> 48 & 255)], tables[1792 + (selector >> 56 & 255)]
            for at in range(len(target)):
                target[at] ^= a[at] ^ b[at] ^ c[at] ^ d[at] ^ e[at] ^ f[at] ^ g[at] ^ h[at]
