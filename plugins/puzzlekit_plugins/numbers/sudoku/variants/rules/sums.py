"""Lines that say which of their parts have equal sums."""

from collections.abc import Iterable
from itertools import groupby
from math import atan2, cos, dist, pi, sin
from typing import Any

import numpy as np

from puzzlekit import Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values
from puzzlekit_plugins.numbers.sudoku.variants.drawings import drawing
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import Cells
from puzzlekit_plugins.numbers.sudoku.variants.line import Line
from puzzlekit_plugins.numbers.sudoku.variants.rule import MANY, Rule

_RADIUS = 0.4
_HEAD_BEYOND = 0.15
"""How far past the middle of its last cell an arrow reaches, in cells."""


class Arrow(Line):
    """The numbers along an arrow add up to the number in its circle."""

    other_names, stand_in = ("arrows",), None
    says = "the arrow that ends at {to} adds up to {at}"
    lengths, gap = range(3, 6), 3

    def holds(self, x: Values) -> Values:
        return x[0] == x[1:].sum()

    def draw(self, scene: Scene) -> None:
        _draw_shaft(scene, self.cells)
        scene.shapes(self.cells[:1], "circle")

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        """Each line starts in the circle, or in some cell of a pill, which is read from the left or the top."""
        bulb = tuple(sorted(entry.cells()))
        if not entry.lines():
            return [drawing("circle", {"cells": names([cell]), "width": 0.8, "height": 0.8}) for cell in bulb]
        rule, numbers = (PillArrow, (len(bulb),)) if bulb[1:] else (Arrow, ())
        return [Mark(rule.name, (*(bulb or line[:1]), *line[1:]), numbers) for line in entry.lines()]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"lines": [names(self.cells)], "cells": names(self.cells[:1])}


class PillArrow(Rule):
    """The numbers along an arrow add up to the number that is written across the cells of its pill.

    The mark's number is how many of its first cells are the pill.
    """

    key, says = "arrow", "the arrow that ends at {to} adds up to the pill at {at}"
    cell_counts, number_counts = range(3, MANY), range(1, 2)

    def holds(self, x: Values) -> Values:
        total = x[0]
        for place in range(1, self.numbers[0]):
            total = total * (10 if self.n < 10 else 10 + 90 * (x[place] > 9)) + x[place]
        return total == x[self.numbers[0] :].sum()

    def checked(self) -> Iterable[Mark]:
        marks = super().checked()
        self.check_numbers(range(2, min(len(self.cells), 5)))
        if len(set(self.cells[: self.numbers[0] + 1])) <= self.numbers[0]:
            raise self.error("has a cell twice")
        return marks

    def draw(self, scene: Scene) -> None:
        first, last = self.cells[0], self.cells[self.numbers[0] - 1]
        heading = atan2(last.row - first.row, last.col - first.col)
        arcs = ((end, heading + pi * (half + k / 8)) for end, half in ((last, -0.5), (first, 0.5)) for k in range(9))
        outline = [(row + _RADIUS * sin(angle), col + _RADIUS * cos(angle)) for (row, col), angle in arcs]
        scene.lines([[*outline, outline[0]]], width=0.04, fine=True)
        _draw_shaft(scene, self._line)

    @property
    def _line(self) -> Cells:
        pill, shaft = self.cells[: self.numbers[0]], self.cells[self.numbers[0] :]
        return min(pill, key=lambda cell: dist(cell, shaft[0])), *shaft

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        """`Arrow` reads both kinds."""
        return ()

    def to_fpuzzles(self) -> dict[str, Any]:
        if list(pill := self.cells[: self.numbers[0]]) != sorted(pill):
            raise self.error("is read backwards, which f-puzzles cannot say; convert to text or json")
        return {"lines": [names(self._line)], "cells": names(pill)}


class DoubleArrow(Line):
    """The numbers on a red line between two circles have the same sum as the numbers in those circles."""

    says = "the line from {at} to {to} adds up to the sum of its two ends"
    cell_counts, colour, width, stand_in = range(3, MANY), "red", 0.12, "Double Arrow"

    def holds(self, x: Values) -> Values:
        return x[0] + x[-1] == x[1:-1].sum()

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        scene.shapes(self.bulbs, "circle")

    @property
    def bulbs(self) -> Cells:
        return self.cells[0], self.cells[-1]


class RegionSum(Line):
    """The borders of the boxes cut a blue line into parts that have equal sums."""

    key, stand_in, colour, width = "regionsumline", "Region Sum Line", "blue", 0.2
    says = "the line from {at} to {to} has the same sum in each box that it passes through"
    lengths, gap = range(3, 7), 4

    @property
    def parts(self) -> list[Cells]:
        """A line that closes a loop has no border at its ends."""
        is_loop = self.cells[0] == self.cells[-1]
        cells = [cell for cell in self.cells[is_loop:] if cell in self.board.box_of]
        parts = [tuple(part) for _, part in groupby(cells, self.board.box_of.get)]
        if is_loop and parts[1:] and parts[0][0] in self.board.box_of[parts[-1][0]]:
            parts[0] += parts.pop()
        return parts

    @property
    def scope(self) -> Cells:
        return tuple(cell for part in self.parts for cell in part) or self.cells

    def holds(self, x: Values) -> Values:
        return _equal_sums(x, list(map(len, self.parts)))

    @property
    def is_telling(self) -> bool:
        """Two long parts have equal sums too easily."""
        return len(self.parts) > 2 or (len(self.parts) == 2 and min(map(len, self.parts)) == 1)


class Zipper(Line):
    """Cells equally far from the middle of a purple line have the same sum, which is the middle cell if it has one."""

    key, stand_in, colour, width = "zipperline", "Zipper Line", "purple", 0.2
    says = "cells equally far from the middle of the zipper line from {at} to {to} have the same sum"

    @property
    def scope(self) -> Cells:
        """Each cell is followed by the one that faces it."""
        facing = zip(self.cells, reversed(self.cells), strict=True)
        return tuple(cell for pair in facing for cell in pair)[: len(self.cells)]

    def holds(self, x: Values) -> Values:
        pairs, odd = divmod(len(self.cells), 2)
        return _equal_sums(x, [2] * pairs + [1] * odd)


def _equal_sums(x: Values, lengths: list[int]) -> Values:
    """Each part is compared with the shortest, whose sum is known soonest."""
    if len(lengths) < 2:
        return None
    stops = np.cumsum(lengths).tolist()
    sums = [x[stop - length : stop].sum() for length, stop in sorted(zip(lengths, stops, strict=True))]
    held = sums[1] == sums[0]
    for other in sums[2:]:
        held &= other == sums[0]
    return held


def _draw_shaft(scene: Scene, cells: Cells) -> None:
    """It starts at the rim of its circle."""
    start, tip = _towards(cells[0], cells[1], _RADIUS), _towards(cells[-1], cells[-2], -_HEAD_BEYOND)
    scene.lines([[start, *cells[1:-1], tip]], width=0.07, colour="grey", arrow=True)


def _towards(cell: tuple[int, int], other: tuple[int, int], distance: float) -> tuple[float, float]:
    share = distance / dist(cell, other) if cell != other else 0
    return cell[0] + share * (other[0] - cell[0]), cell[1] + share * (other[1] - cell[1])
