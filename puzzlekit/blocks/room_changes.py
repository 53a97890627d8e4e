"""Rooms whose borders a generator moves, one cell at a time."""

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

STRAIGHTENING = 4
"""How much likelier a cell is to change rooms for each side of border that this saves."""


class MovingRooms:
    """Each room stays in one piece, keeps its cells that are true in `fixed`, and has at least `least` cells.

    A cell whose label is -1 stays in no room.
    """

    def __init__(self, labels: ArrayLike, fixed: ArrayLike, least: int = 1) -> None:
        self.labels, self._fixed, self._least = np.array(labels), np.asarray(fixed), least
        self._grid = Grid(*self.labels.shape)
        self.rooms = list(map(list, self._grid.regions(self.labels)))

    def give_away(self, chance: "Chance", cells: Iterable[Cell], barred: Container[int] = ()) -> bool:
        """Hand one of the cells to a room beside it that is not `barred`, and say whether any could go.

        A larger room is the likelier to get it, and so is one whose border it shortens.
        """
        odds = {}
        for cell in cells:
            own, near = int(self.labels[cell]), [int(self.labels[to]) for to in self._grid.beside(cell)]
            if own >= 0 and not self._fixed[cell] and len(self.rooms[own]) > self._least:
                for label in sorted(label for label in set(near) if label not in (own, -1) and label not in barred):
                    larger = len(self.rooms[label]) / len(self.rooms[own])
                    odds[cell, own, label] = STRAIGHTENING ** (near.count(label) - near.count(own)) * larger
        while odds:
            cell, own, label = move = chance.pick(list(odds), odds.values())
            if len(self._grid.pieces(set(self.rooms[own]) - {cell})) == 1:
                self.rooms[own].remove(cell)
                self.rooms[label].append(cell)
                self.labels[cell] = label
                return True
            del odds[move]
        return False

    def give_away_near(self, chance: "Chance", cell: Cell, most: int) -> bool:
        """Eat into a cell's room towards it, until it is in another room or `most` cells have gone."""
        if self.labels[cell] < 0:
            return False
        room, before = self.rooms[self.labels[cell]], self.labels.copy()
        for _ in range(most):
            steps = {other: abs(other.row - cell.row) + abs(other.col - cell.col) for other in room}
            rings = ([other for other in steps if steps[other] == far] for far in sorted(set(steps.values())))
            if cell not in room or not any(self.give_away(chance, ring) for ring in rings):
                break
        return bool((self.labels != before).any())
