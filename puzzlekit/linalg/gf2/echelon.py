"""The reduced row echelon form. It is unique, so results do not depend on which route computes it."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Words
from puzzlekit.linalg.gf2.four_russians import TABLE_ROWS, Ints, Step, apply_step, new_basis, new_step, plan_step
from puzzlekit.linalg.gf2.processor import aligned_zeros, on_all_cores

BLOCK_WORDS = 32
"""Whole cache lines of 8 words, and few enough that the eight tables stay in the second-level cache."""

_MIRRORED = np.packbits(np.unpackbits(np.arange(256, dtype=np.uint8)), bitorder="little").tobytes()

Echelon = tuple[Words, NDArray[np.int64]]
"""The rows that are not zero, and the column of the leading 1 of each, in rising order."""


def echelon(matrix: Words, deadline: Deadline) -> Echelon:
    """Reduce a packed matrix, which is left as it is."""
    height, words = matrix.shape
    row_additions = height * min(height, 64 * words) / 2
    seconds = row_additions * (1e-7 + 2e-9 * words)
    # A list, so that both kernels start compiling at once.
    ready = [each.prepare(deadline, seconds) for each in (plan_step, apply_step)]
    return by_four_russians(matrix, deadline) if matrix.size and all(ready) else by_integers(matrix, deadline)


def by_four_russians(matrix: Words, deadline: Deadline) -> Echelon:
    """Reduce one block of columns, then repeat its steps on each later block while that stays in the cache."""
    height, words = matrix.shape
    blocks = _blocks(matrix.view(np.int64))
    taken = np.zeros(height, bool)
    sources = []
    for index, block in enumerate(blocks):
        steps = []
        tables = aligned_zeros((TABLE_ROWS, block.shape[1]), np.int64)
        for word in range(block.shape[1]):
            step = new_step(height)
            plan_step(block[:, word].copy(), taken, new_basis(), step)
            sources.append(step.sources)
            if step.sources.max() >= 0:
                apply_step(block, step, tables)
                steps.append(step)
            deadline.check(f"eliminating: {len(sources) / words:.0%}" if index + 1 < len(blocks) else "")
        on_all_cores(partial(_repeat, steps, deadline), blocks[index + 1 :] if steps else [])
        if taken.all():
            break
    pivot_row = np.concatenate(sources)
    pivots = np.flatnonzero(pivot_row >= 0)
    return np.hstack([block[pivot_row[pivots]] for block in blocks])[:, :words].view(np.uint64), pivots


def _blocks(matrix: Ints) -> list[Ints]:
    """Copies of runs of columns, padded to whole cache lines. A last line on its own joins the block before it."""
    height, words = matrix.shape
    starts = range(BLOCK_WORDS, words - 8, BLOCK_WORDS)
    blocks = []
    for part in np.hsplit(matrix, list(starts)):
        width = part.shape[1]
        blocks.append(aligned_zeros((height, width + (-width % 8 if words > 8 else 0)), np.int64))
        blocks[-1][:, :width] = part
    return blocks


def _repeat(steps: list[Step], deadline: Deadline, block: Ints) -> None:
    tables = aligned_zeros((TABLE_ROWS, block.shape[1]), np.int64)
    for step in steps:
        apply_step(block, step, tables)
        deadline.check()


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
    return rows, 64 * words - np.array(leads[::-1], np.int64)
