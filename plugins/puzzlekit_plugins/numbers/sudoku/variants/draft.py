"""A solution for which marks are being found."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from puzzlekit import Cell, Chance
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.layout import Layout

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule


class Draft:
    def __init__(self, board: Layout, solution: Any, chance: Chance) -> None:
        self.board, self.solution, self.chance = board, solution, chance
        self.taken: set[Hashable] = set()
        """What the marks so far have claimed."""

    def fits(self, rule: type[Rule], cells: Iterable[Cell], numbers: Iterable[int] = ()) -> Mark | None:
        """That mark, if there is room for it and it is true of the solution."""
        placed = rule(Mark(rule.name, tuple(cells), tuple(numbers)), self.board)
        return placed.mark if self.taken.isdisjoint(placed.claims) and placed.fits(self.solution) else None
