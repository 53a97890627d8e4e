"""Rules that stand in one cell."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from puzzlekit import Cell, Expr, Model, Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values, accepted
from puzzlekit_plugins.numbers.sudoku.variants.entries import names
from puzzlekit_plugins.numbers.sudoku.variants.layout import SIDEWAYS, Cells
from puzzlekit_plugins.numbers.sudoku.variants.places import InCell
from puzzlekit_plugins.numbers.sudoku.variants.rule import INKS, MANY, Rule


class Odd(InCell):
    """A grey circle holds an odd number."""

    says = "{at} is odd"

    def holds(self, x: Values) -> Values:
        return x % 2 == 1

    def draw(self, scene: Scene) -> None:
        scene.shapes(self.cells, "circle", colour="grey")


class Even(InCell):
    """A grey square holds an even number."""

    says = "{at} is even"

    def holds(self, x: Values) -> Values:
        return x % 2 == 0

    def draw(self, scene: Scene) -> None:
        scene.shapes(self.cells, "square", colour="grey")


class Candidates(InCell):
    """A cell with small numbers in its corner holds one of them."""

    key, says, number_counts = "", "{at} is one of {clue}", range(1, MANY)
    propose = vars(Rule)["propose"]  # which refuses, as such marks would only be weaker givens

    def holds(self, x: Values) -> Values:
        return x.isin(self.numbers)

    def checked(self) -> Iterable[Mark]:
        self.check_numbers(range(1, self.n + 1))
        return [replace(mark, numbers=tuple(sorted(set(mark.numbers)))) for mark in super().checked()]

    def draw(self, scene: Scene) -> None:
        scene.corners({self.cells[0]: self.clue.replace(" ", "" if self.n < 10 else ",")})


class Maximum(InCell):
    """A grey cell is greater than each neighbour that one of its arrowheads points to."""

    other_names, says = ("fortress",), "{at} is greater than each neighbour that is not marked as it is"
    is_listed = True
    pointing: ClassVar[int] = 1

    @property
    def scope(self) -> Cells:
        """Two marked cells are not compared."""
        around = self.board.around(self.cells[0])
        return self.cells[0], *(cell for cell in around if Mark(self.name, (cell,)) not in self.board.marks_from(cell))

    def holds(self, x: Values) -> Values:
        return self.pointing * (x[0] - x[1:]) > 0 if self.scope[1:] else None

    def draw(self, scene: Scene) -> None:
        (row, col), compared = self.cells[0], self.scope
        tip, base = 0.385 + 0.045 * self.pointing, 0.385 - 0.045 * self.pointing
        for down, right in SIDEWAYS:
            if Cell(row + down, col + right) in compared:
                wings = [
                    (row + base * down + aside * right, col + base * right + aside * down) for aside in (-0.11, 0.11)
                ]
                scene.lines([[wings[0], (row + tip * down, col + tip * right), wings[1]]], width=0.035, fine=True)
        scene.tints(self.cells)

    @property
    def claims(self) -> Iterable[Hashable]:
        """With its edges too. If two marked cells were neighbours, dropping one would change what the other says."""
        row, col = self.cells[0]
        return [self.cells[0], *((self.name, 2 * row + down, 2 * col + right) for down, right in SIDEWAYS)]


class Minimum(Maximum):
    """A grey cell is less than each neighbour that one of its arrowheads points from."""

    says, pointing = "{at} is less than each neighbour that is not marked as it is", -1


class _Indexer(InCell):
    """The number in the cell says where in a house the cell's own position in that house stands."""

    is_listed = True
    stand_in: ClassVar[str]

    @property
    def houses(self) -> list[Cells]:
        raise NotImplementedError

    def declare(self, model: Model, cells: Expr) -> None:
        for house in self.houses:
            x, place = cells[list(house)], house.index(self.cells[0])
            model.rule(self._sentence(place), self._points(x, place), each=[self.mark])

    def fits(self, solution: Any) -> bool:
        values = ((np.array([solution[cell] for cell in house]), house.index(self.cells[0])) for house in self.houses)
        return bool(self.houses) and all(x[x[place] - 1] == place + 1 for x, place in values)

    def _points(self, x: Values, place: int) -> Values:
        """The cell is read first, and then the others. The position stands once in a house, so nowhere else."""
        order = [place, *(other for other in range(self.n) if other != place)]

        def step(state: tuple[int, int], number: int) -> tuple[int, int] | None:
            read, target = state[0], state[1] if state[0] else number
            return (read + 1, target) if (number == place + 1) == (order[read] + 1 == target) else None

        return accepted(x[order], (0, 0), step, bool, self.n)

    def _sentence(self, place: int) -> str:
        return self.sentence.replace("{place}", str(place + 1))

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"cells": names(self.cells)}

    def stand_ins(self) -> Iterable[tuple[str, dict[str, Any]]]:
        return [("cage", {"cells": names(self.cells), "outlineC": INKS[self.colour], "fromConstraint": self.stand_in})]


class RowIndexer(_Indexer):
    """A green cell in row R gives the row in which its column has the number R."""

    colour, stand_in, says = "green", "Row Indexer", "{at} gives the row of the {place} in its column"

    @property
    def houses(self) -> list[Cells]:
        return self.board.lines_through(self.cells[0], axis=0)


class ColumnIndexer(_Indexer):
    """A red cell in column C gives the column in which its row has the number C."""

    colour, stand_in, says = "red", "Column Indexer", "{at} gives the column of the {place} in its row"

    @property
    def houses(self) -> list[Cells]:
        return self.board.lines_through(self.cells[0], axis=1)


class BoxIndexer(_Indexer):
    """A blue cell in place P of its box, counting in reading order, gives the place of the number P in that box."""

    colour, stand_in, says = "blue", "Box Indexer", "{at} gives the place of the {place} in its box"

    @property
    def houses(self) -> list[Cells]:
        return [box] if (box := self.board.box_of.get(self.cells[0])) else []
