"""Lay out a program of all-different constraints for the search on bitboards, and drive that search."""

from typing import Any

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

from . import bitboard_search as on
from . import layout as at
from .network import Network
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
    groups = np.zeros((sum(map(len, families)), size), np.int64)
    for group, variables in zip(
        groups, (each.inputs(row) for each in families for row in range(len(each))), strict=True
    ):
        np.add.at(group, variables, 1)
    houses = groups[groups.sum(axis=1) == len(values)][: on.MOST_HOUSES]
    if not len(houses) or groups.max() > 1 or groups.sum(axis=1).max() > len(values):
        return None

    start = np.zeros(on.ROOT + on.BOARDS + on.BOARD * len(values), np.int64)
    start[[at.STARTED, on.VALUES, on.ORIGIN]] = -1, len(values), low
    cells = start[on.CELLS : on.CELLS + on.CELL * size].reshape(size, on.CELL)
    cells[:, :2], cells[:, on.IN_HOUSES] = _bitboards(groups.T @ groups > 0), (1 << np.arange(len(houses))) @ houses
    start[on.HOUSES : on.HOUSES + 2 * len(houses)] = _bitboards(houses > 0).ravel()
    start[on.ROOT : on.ROOT + on.BOARDS] = _bitboards(np.ones((1, size), bool))[0]
    domains = list(map(program.values, range(size)))
    boards = start[on.ROOT + on.BOARDS :].reshape(len(values), on.BOARD)
    boards[:, :2] = _bitboards(np.array([[value in domain for domain in domains] for value in values]))
    boards[:, on.UNPLACED], boards[:, on.SCANNED] = (1 << len(houses)) - 1, -1
    return start


def _is_plain(family: f.Constraint | f.Congruence) -> bool:
    return isinstance(family, f.AllDifferent) and not family.offsets.any()


def _bitboards(rows: Flags) -> Ints:
    """Each row of flags as two words."""
    padded = np.zeros((len(rows), on.MOST_VARIABLES), np.int64)
    padded[:, : rows.shape[1]] = rows
    words: Ints = padded.reshape(len(rows), 2, at.WORD) @ (1 << np.arange(at.WORD))
    return words


class BitboardRun(Run):
    """`givens` has a row for each job, and `start` comes from `bitboard_store`."""

    kernel = on.search_bitboards

    def __init__(self, network: Network, start: Ints, givens: Ints, goal: int, wanted: int | None) -> None:
        positions = (network.declared + 1) * (len(start) - on.ROOT)  # each choice fixes a variable
        super().__init__(network, start, len(start) + positions, goal, wanted, len(givens))
        self._givens = givens.ravel()

    def _arguments(self) -> tuple[list[Any], tuple[int, ...]]:
        return [self.memory, self._givens, self.reports, self.found], ()
