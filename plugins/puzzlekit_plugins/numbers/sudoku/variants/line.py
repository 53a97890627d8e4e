"""The base class of rules that are drawn as a line through cells."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Any, ClassVar

from puzzlekit import Cell, Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.draft import Draft
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import DIAGONAL, Cells, middle
from puzzlekit_plugins.numbers.sudoku.variants.rule import INKS, MANY, Rule

_TRIES = 120
"""Lines that are tested from one starting cell."""
_DIAGONAL_DELAY = 0.35
"""How much later than a sideways step a diagonal one tends to be tried. Straight lines are easier to follow."""


class Line(Rule):
    cell_counts = range(2, MANY)
    width: ClassVar[float] = 0.25
    lengths: ClassVar[range] = range(3, 7)
    """Of generated lines."""
    gap: ClassVar[int] = 3
    """How many cells a line that does not hold may need before it holds. It is 0 if every part of a line holds too."""
    stand_in: ClassVar[str | None] = ""
    """The name on the drawing that stands for it in f-puzzles, by default its own. None if f-puzzles draws it."""

    def checked(self) -> Iterable[Mark]:
        if twice := [cell for cell, following in pairwise(self.cells) if cell == following]:
            raise self.error(f"has {twice[0]} twice in a row")
        return super().checked()

    def draw(self, scene: Scene) -> None:
        scene.lines([self.cells], width=self.width, colour=self.colour)

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        return [Mark(cls.name, line, entry.numbers() if cls.number_counts[-1] else ()) for line in entry.lines()]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"lines": [names(self.cells)], **self._value()}

    def stand_ins(self) -> Iterator[tuple[str, dict[str, Any]]]:
        if self.stand_in is not None:
            look = {"outlineC": INKS[self.colour], "fromConstraint": self.stand_in or self.name}
            yield "line", {"lines": [names(self.cells)], "width": self.width, **look}
            for cell in self.bulbs:
                yield "circle", {"cells": names([cell]), "baseC": look["outlineC"], "width": 0.8, "height": 0.8, **look}

    @property
    def bulbs(self) -> Cells:
        """The cells in which it has a circle."""
        return ()

    @property
    def claims(self) -> Iterable[Hashable]:
        """Two diagonal steps that cross have the same middle."""
        return [*self.cells, *map(middle, pairwise(self.cells))]

    @property
    def is_telling(self) -> bool:
        """Whether a generated line of this shape says anything."""
        return True

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        """A long line says more than two short ones, so the longest are laid first."""
        starts = draft.chance.shuffled(draft.board.cells)
        found = {start: cls._grown(draft, start, cls.lengths[-1]) for start in starts}
        while lines := [mark for mark in found.values() if mark]:
            longest = max(lines, key=lambda mark: len(mark.cells))
            if draft.fits(cls, longest.cells):
                yield longest
            start = longest.cells[0]
            found[start] = None if start in draft.taken else cls._grown(draft, start, cls.lengths[-1])

    @classmethod
    def _grown(cls, draft: Draft, start: Cell, wanted: int) -> Mark | None:
        """The longest line that a short depth-first search finds, up to the length that is wanted."""
        best: Mark | None = None
        waiting: list[tuple[Cells, int]] = [((start,), 0)]
        for _ in range(_TRIES):
            if not waiting or (best and len(best.cells) == wanted):
                break
            cells, misses = waiting.pop()
            if len(cells) in cls.cell_counts:
                mark = draft.fits(cls, cells)
                is_good = mark and len(cells) in cls.lengths and cls(mark, draft.board).is_telling
                best = mark if is_good and (not best or len(cells) > len(best.cells)) else best
                misses = 0 if mark else misses + 1
            if misses <= cls.gap and len(cells) < wanted:
                waiting += [((*cells, to), misses) for to in _steps(draft, cells)]
        return best


def _steps(draft: Draft, cells: Cells) -> list[Cell]:
    """The free cells to which a line can go on, with the one to try first at the end.

    It crosses no line, and never turns by more than a right angle, which would be hard to follow.
    """
    last, crossed = cells[-1], set(map(middle, pairwise(cells)))
    ahead = [(0.0, to) for to in draft.board.around(last)]
    ahead += [(_DIAGONAL_DELAY, to) for to in draft.board.around(last, DIAGONAL) if middle((last, to)) not in crossed]
    free = [
        each for each in ahead if each[1] not in cells and draft.taken.isdisjoint((each[1], middle((last, each[1]))))
    ]
    (row, col), before = last, cells[-2:][0]
    down, right = row - before.row, col - before.col
    free = [(delay, to) for delay, to in free if (to.row - row) * down + (to.col - col) * right >= 0]
    return [to for _, to in sorted(free, key=lambda each: -each[0] - draft.chance.fraction())]
