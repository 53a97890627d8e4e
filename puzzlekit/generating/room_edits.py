"""Small random changes to a layout of rooms near one cell. None of them knows any rules.

A layout is an array of labels with -1 where there is no room. Each change returns new labels, which need not be
numbered in order, or None if it finds nothing that keeps to the sizes that rooms should have.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit.blocks.room_changes import MovingRooms
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.dividing import HUGGING
from puzzlekit.puzzle.grid import Grid

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

ODDS = (1, 1, 2, 2, 3)
"""Of the changes that `any_change` lists."""
SMALL = (2, 3, 4)


class RoomEdits:
    """`sizes` lists the usual sizes of rooms, in rising order.

    If it is empty, they are those that the rooms have and some small ones, without which a layout of large rooms may
    never come to have one solution.
    """

    def __init__(self, labels: Sequence[Sequence[int]], sizes: Sequence[int], chance: "Chance") -> None:
        self._labels, self._chance = np.array(labels), chance
        self._grid = Grid(*self._labels.shape)
        self._sizes = sizes or sorted([*SMALL, *map(len, self._grid.regions(self._labels))])

    def any_change(self, near: Cell, answer: Ints) -> Ints | None:
        """One of the changes below. Small rooms, and rooms whose answers are all alike, tell a player the most."""
        changes: list[Callable[[], Ints | None]] = [
            lambda: self.handed_over(near, np.zeros(answer.shape, bool)),
            lambda: self.handed_over(near, answer != 0),
            lambda: self.cut_out(near, answer == answer[near]),
            lambda: self.divided_again(near),
            lambda: self.trimmed(near, answer != 0),
        ]
        return self._chance.pick(changes, ODDS)()

    def handed_over(self, near: Cell, fixed: Flags) -> Ints | None:
        """Move a border by a cell or two towards the cell. The cells that are `fixed` stay in their rooms."""
        rooms = MovingRooms(self._labels, fixed, least=self._sizes[0])
        largest = max(self._sizes[-1], *map(len, rooms.rooms))
        moved = rooms.give_away_near(self._chance, near, most=2)
        return rooms.labels if moved and max(map(len, rooms.rooms)) <= largest else None

    def trimmed(self, near: Cell, fixed: Flags) -> Ints:
        """Hand over as many cells of the cell's room as can go, but for the `fixed` ones."""
        rooms = MovingRooms(self._labels, fixed, least=self._sizes[0])
        room = rooms.rooms[self._labels[near]]
        while True:
            full = [label for label, each in enumerate(rooms.rooms) if len(each) >= self._sizes[-1]]
            if not rooms.give_away(self._chance, room, barred=full):
                return rooms.labels

    def cut_out(self, near: Cell, allowed: Flags) -> Ints | None:
        """Make a new room of allowed cells round the cell. A scrap that this leaves joins a room beside it."""
        grid, chance, room, size = self._grid, self._chance, [near], self._chance.pick(self._sizes)
        allowed = allowed & (self._labels >= 0)
        while len(room) < size and (edge := [to for to in self._round(room) if allowed[to]]):
            room.append(chance.pick(edge, [HUGGING ** edge.count(cell) for cell in edge]))
        if len(room) < self._sizes[0]:
            return None
        labels, fresh = self._labels.copy(), self._labels.max() + 1
        labels[grid.mask(room)] = fresh
        for cut in sorted({self._labels[cell] for cell in room}):
            for piece in grid.pieces(labels == cut):
                beside = sorted({labels[to] for to in self._round(piece)} - {fresh, -1})
                hosts = [host for host in beside if (labels == host).sum() + len(piece) <= self._sizes[-1]]
                is_scrap = len(piece) < chance.pick(self._sizes)
                if len(piece) < self._sizes[0] and not hosts:
                    return None
                labels[grid.mask(piece)] = chance.pick(hosts) if is_scrap and hosts else labels.max() + 1
        return labels

    def divided_again(self, near: Cell, neighbours: int = 1) -> Ints | None:
        """Pool the cell's room with some that are beside it, and divide the whole afresh."""
        grid, labels = self._grid, self._labels.copy()
        beside = sorted({labels[to] for to in self._round(grid._listed(labels == labels[near]))} - {-1})
        pooled = np.isin(labels, [labels[near], *self._chance.shuffled(beside)[:neighbours]])
        for room in grid.random_cages(self._chance, self._sizes, cells=pooled):
            if len(room) < min(self._sizes[0], pooled.sum()):
                return None
            labels[grid.mask(room)] = labels.max() + 1
        return labels

    def _round(self, cells: Sequence[Cell]) -> list[Cell]:
        """The cells beside these, each as often as it touches them."""
        return [to for cell in cells for to in self._grid.beside(cell) if to not in cells]
