"""The reduced row echelon form. It is unique, so results do not depend on which route computes it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Words
from puzzlekit.linalg.gf2.four_russians import eliminate_word, new_panel

_MIRRORED = np.packbits(np.unpackbits(np.arange(256, dtype=np.uint8)), bitorder="little").tobytes()


class Echelon(NamedTuple):
    """The rows that are not zero, and the column of the leading 1 of each, in rising order."""

    rows: Words
    pivots: NDArray[np.int64]


def echelon(matrix: Words, deadline: Deadline) -> Echelon:
    """Reduce a packed matrix, which is left as it is."""
    height, words = matrix.shape
    row_additions = height * min(height, 64 * words) / 2
    if eliminate_word.prepare(deadline, plain_seconds=row_additions * (1e-7 + 2e-9 * words)):
        return by_four_russians(matrix, deadline)
    return by_integers(matrix, deadline)


def by_four_russians(matrix: Words, deadline: Deadline) -> Echelon:
    height, words = matrix.shape
    work, panel = matrix.copy(), new_panel(height)
    rows: list[int] = []
    pivots: list[int] = []
    for word in range(words):
        if len(rows) == height:
            break
        eliminate_word(work.view(np.int64), word, len(rows), panel)
        bits = np.flatnonzero(panel.pivot_row >= 0)
        rows += panel.pivot_row[bits].tolist()
        pivots += (64 * word + bits).tolist()
        if word % 4 == 3 or matrix.size > 1 << 22:
            deadline.check(f"eliminating: {word / words:.0%}" if matrix.size > 1 << 20 else "")
    return Echelon(work[rows], np.array(pivots, np.int64))


def by_integers(matrix: Words, deadline: Deadline) -> Echelon:
    """Textbook elimination on Python integers, which beats loading Numba for up to a few thousand rows.

    Rows are mirrored, so that the leading column is the highest bit and `bit_length` finds it at once.
    """
    words = matrix.shape[1]
    basis: dict[int, int] = {}
    for done, packed in enumerate(matrix, 1):
        row = int.from_bytes(packed.tobytes().translate(_MIRRORED))
        while (lead := row.bit_length()) in basis:
            row ^= basis[lead]
        if row:
            basis[lead] = row
        if done % 256 == 0:
            deadline.check()
    leads, cleared = sorted(basis), 0
    for done, lead in enumerate(leads, 1):
        row = basis[lead]
        while later := row & cleared:
            row ^= basis[later.bit_length()]
        basis[lead] = row
        cleared |= 1 << lead - 1
        if done % 256 == 0:
            deadline.check()
    octets = b"".join(basis[lead].to_bytes(8 * words) for lead in reversed(leads)).translate(_MIRRORED)
    rows = np.frombuffer(octets, np.uint64).reshape(len(leads), words)
    return Echelon(rows, 64 * words - np.array(leads[::-1], np.int64))
