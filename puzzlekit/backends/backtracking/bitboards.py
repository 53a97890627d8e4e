"""Lay out a program of all-different constraints for the search on bitboards, and drive that search."""

from typing import Any

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

from . import bitboard_search as on
from . import layout as at
from .runs import Run

MOST_VALUES = 16


def bitboard_store(program: Program) -> Ints | None:
    """The store that a search on bitboards starts from, or None if the program does not suit one."""
    size = program.size
    if not 0 < size == len(program.answers) <= on.MOST_VARIABLES or not all(map(_is_plain, program.constraints)):
        return None
    low, high = int(program.bounds[0].min()), int(program.bounds[1].max())
    if high - low >= MOST_VALUES:
        return None
    families, values = f.with_rows(program.constraints, "the search on bitboards"), range(low, high + 1)
    groups = np.concatenate([np.zeros((0, size), np.int64), *(_memberships(each, size) for each in families)])
    houses = groups[groups.sum(axis=1) == len(values)][: on.MOST_HOUSES]
    if not len(houses) or groups.max() > 1 or groups.sum(axis=1).max() > len(values):
        return None

    start = np.zeros(on.ROOT + on.BOARDS + on.BOARD * len(values), np.int64)
    start[[at.STARTED, on.VALUES, on.ORIGIN]] = -1, len(values), low
    cells = start[on.CELLS : on.CELLS + on.CELL * size].reshape(size, on.CELL)
    cells[:, :2] = np.bitwise_or.reduce(groups[:, :, None] * _bitboards(groups > 0)[:, None], axis=0)
    cells[:, on.IN_HOUSES] = (1 << np.arange(len(houses))) @ houses
    start[on.HOUSES : on.HOUSES + 2 * len(houses)] = _bitboards(houses > 0).ravel()
    start[on.ROOT : on.ROOT + on.BOARDS] = _bitboards(np.ones((1, size), bool))[0]
    column = np.arange(low, high + 1)[:, None]
    possible = (program.bounds[0] <= column) & (column <= program.bounds[1])
    for variable, domain in program._gapped.items():
        possible[:, variable] = np.isin(values, domain)
    boards = start[on.ROOT + on.BOARDS :].reshape(len(values), on.BOARD)
    boards[:, :2] = _bitboards(possible)
    boards[:, on.UNPLACED], boards[:, on.SCANNED] = (1 << len(houses)) - 1, -1
    return start


def _is_plain(family: f.Constraint | f.Congruence) -> bool:
    return isinstance(family, f.AllDifferent) and not family.offsets.any()


def _memberships(family: f.Family, size: int) -> Ints:
    """For each row, how often it has each variable."""
    counts = np.zeros((len(family), size + 1), np.int64)  # the last column is for the padding id, -1
    np.add.at(counts, (np.arange(len(family))[:, None], family.variables), 1)
    return counts[:, :size]


def _bitboards(rows: Flags) -> Ints:
    """Each row of flags as two words."""
    padded = np.zeros((len(rows), on.MOST_VARIABLES), np.int64)
    padded[:, : rows.shape[1]] = rows
    words: Ints = padded.reshape(len(rows), 2, at.WORD) @ (1 << np.arange(at.WORD))
    return words


class BitboardRun(Run):
    """`givens` has a row for each job, and `start` comes from `bitboard_store`."""

    kernel = on.search_bitboards

    def __init__(self, start: Ints, givens: Ints, goal: int, wanted: int | None) -> None:
        jobs, declared = givens.shape
        positions = (declared + 1) * (len(start) - on.ROOT)  # each choice fixes a variable
        super().__init__(start, len(start) + positions, declared, 3 * declared, goal, wanted, jobs)
        self._givens = givens.ravel()

    def _arguments(self) -> tuple[list[Any], tuple[int, ...]]:
        return [self.memory, self._givens, self.reports, self.found], ()
