"""A board that is divided into rooms, with the groups of cells that rules on rooms are about."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.connected import connected
from puzzlekit.model.expr import Expr
from puzzlekit.model.places import Cell, Groups, side_by_side
from puzzlekit.puzzle.grid import Cells, Grid


class RoomLayout(tuple[tuple[int, ...], ...]):
    """A row of room numbers for each row of the board. The rooms are numbered from 0, and a cell in none has -1.

    `loose` has pairs of neighbours with a border between them although they are in one room.
    """

    _loose: tuple[tuple[Cell, Cell], ...]

    def __new__(cls, labels: Iterable[Iterable[int]] = (), loose: Iterable[tuple[Cell, Cell]] = ()) -> "RoomLayout":
        layout = super().__new__(cls, map(tuple, labels))
        layout._loose = tuple(loose)
        return layout

    @cached_property
    def cells(self) -> Groups:
        """The cells of each room."""
        return self._grid.regions(self._labels)

    @property
    def firsts(self) -> list[Cell]:
        """The first cell of each room, by which a sentence can name it."""
        return [Cell(*divmod(flat, self._grid.cols)) for flat in self.cells.index[:, :1].ravel().tolist()]

    @property
    def sizes(self) -> list[int]:
        """How many cells each room has."""
        return list((self.cells.index >= 0).sum(axis=1).tolist())

    def at(self, cells: Cells) -> Groups:
        """For each of the cells, all the cells of its room."""
        labels = self._labels.ravel()[self._grid._flat(cells)]
        rooms = np.pad(self.cells.index, ((0, 1), (0, 0)), constant_values=-1)  # the label -1 finds an empty row
        return Groups(self._grid.shape, rooms[labels])

    @property
    def borders(self) -> Groups:
        """Each two cells of rooms that face each other across a border."""
        return self._pairs(parted=True)

    @property
    def joins(self) -> Groups:
        """Each two cells of a room that share a side with no border along it."""
        return self._pairs(parted=False)

    @property
    def touching(self) -> Groups:
        """Each two cells of different rooms that share a side or a corner."""
        pairs = self._grid.pairs(diagonal=True).index
        first, second = self._labels.ravel()[pairs].T
        return Groups(self._grid.shape, pairs[(first != second) & (first >= 0) & (second >= 0)])

    @property
    def neighbours(self) -> Ints:
        """A row for each two rooms that share a border: their numbers, the lower first."""
        facing = np.sort(self._labels.ravel()[self.borders.index], axis=1)
        return np.unique(facing[facing[:, 0] != facing[:, 1]], axis=0)

    def connected(self, flags: Expr) -> list[Expr]:
        """For each room, the condition that its true cells, if any, are in one piece that crosses no border."""
        flat, index, joins = nodes.condition(flags, "connected()").ravel(), self.cells.index, self.joins.index
        place = np.zeros(flat.size + 1, np.int64)  # of each cell within its room
        place[index] = np.arange(index.shape[1])
        owners = self._labels.ravel()[joins[:, 0]]
        order = np.argsort(owners, kind="stable")
        edges = np.split(place[joins[order]], np.searchsorted(owners[order], np.arange(1, len(index))))
        return [connected(shapes.take(flat, row[row >= 0]), each) for row, each in zip(index, edges, strict=False)]

    def spans(self, borders: int, loose: Iterable[tuple[Cell, Cell]] = ()) -> Groups:
        """Each shortest straight stretch of cells that crosses so many borders: first across, and then down.

        `loose` has further pairs of neighbours with a border between them.
        """
        (right, below), numbers, ends = self._walls(loose), self._grid._numbers(), []
        for parted, number in (right, numbers), (below.T, numbers.T):
            line, place = np.nonzero(parted)
            first = np.arange(max(len(line) - borders + 1, 0))
            first = first[line[first] == line[first + borders - 1]]
            line, start, stop = line[first], place[first], place[first + borders - 1] + 1
            ends.append([number[line, start], number[line, start + 1] - number[line, start], stop - start + 1])
        origin, step, length = np.concatenate(ends, axis=1)[:, :, None]
        along = np.arange(length.max(initial=0))
        return Groups(self._grid.shape, np.where(along < length, origin + step * along, -1))

    def _walls(self, loose: Iterable[tuple[Cell, Cell]] = ()) -> tuple[Flags, Flags]:
        """Whether there is a border to the right of each cell, and below it."""
        labels = self._labels
        right, below = labels[:, :-1] != labels[:, 1:], labels[:-1] != labels[1:]
        for one, two in (*self._loose, *loose):
            (right if one[0] == two[0] else below)[min(one, two)] = True
        return right, below

    def _pairs(self, parted: bool) -> Groups:
        pairs, walls = side_by_side(*self._grid.shape), np.concatenate(self._walls(), axis=None)
        return Groups(self._grid.shape, pairs[(walls == parted) & (self._labels.ravel()[pairs] >= 0).all(axis=1)])

    @cached_property
    def _labels(self) -> Ints:
        return np.array(self, np.int64)

    @property
    def _grid(self) -> Grid:
        return Grid(*self._labels.shape)
