"""A board that is divided into rooms, with the groups of cells that rules on rooms are about."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.places import Cell, Groups, side_by_side
from puzzlekit.puzzle.grid import Cells, Grid


class RoomLayout(tuple[tuple[int, ...], ...]):
    """A row of room numbers for each row of the board. The rooms are numbered from 0 with no gap."""

    def __new__(cls, labels: Iterable[Iterable[int]] = ()) -> "RoomLayout":
        return super().__new__(cls, map(tuple, labels))

    @cached_property
    def cells(self) -> Groups:
        """The cells of each room."""
        return self._grid.regions(self._labels)

    @property
    def firsts(self) -> list[Cell]:
        """The first cell of each room, by which a sentence can name it."""
        return [Cell(*divmod(flat, self._grid.cols)) for flat in self.cells.index[:, 0].tolist()]

    def at(self, cells: Cells) -> Groups:
        """For each of the cells, all the cells of its room."""
        return Groups(self._grid.shape, self.cells.index[self._labels.ravel()[self._grid._flat(cells)]])

    @property
    def borders(self) -> Groups:
        """Each two cells that face each other across a border."""
        pairs = side_by_side(*self._grid.shape)
        first, second = self._labels.ravel()[pairs].T
        return Groups(self._grid.shape, pairs[first != second])

    @property
    def neighbours(self) -> Ints:
        """A row for each two rooms that share a border: their numbers, the lower first."""
        return np.unique(np.sort(self._labels.ravel()[self.borders.index], axis=1), axis=0)

    def spans(self, borders: int, loose: Iterable[tuple[Cell, Cell]] = ()) -> Groups:
        """Each shortest straight stretch of cells that crosses so many borders: first across, and then down.

        `loose` has pairs of neighbours with a border between them although they are in one room.
        """
        labels, numbers, ends = self._labels, self._grid._numbers(), []
        right, below = labels[:, :-1] != labels[:, 1:], labels[:-1] != labels[1:]
        for one, two in loose:
            (right if one[0] == two[0] else below)[min(one, two)] = True
        for parted, number in (right, numbers), (below.T, numbers.T):
            line, place = np.nonzero(parted)
            first = np.arange(max(len(line) - borders + 1, 0))
            first = first[line[first] == line[first + borders - 1]]
            line, start, stop = line[first], place[first], place[first + borders - 1] + 1
            ends.append([number[line, start], number[line, start + 1] - number[line, start], stop - start + 1])
        origin, step, length = np.concatenate(ends, axis=1)[:, :, None]
        along = np.arange(length.max(initial=0))
        return Groups(self._grid.shape, np.where(along < length, origin + step * along, -1))

    @cached_property
    def _labels(self) -> Ints:
        return np.array(self, np.int64)

    @property
    def _grid(self) -> Grid:
        return Grid(*self._labels.shape)
