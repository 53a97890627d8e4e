"""The base classes of rules that stand in a cell, between two, on an area, outside the board, or on all of it."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any, ClassVar

from puzzlekit import Cell, Expr, Grid, Model, Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values, related
from puzzlekit_plugins.numbers.sudoku.variants.draft import Draft
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import SIDEWAYS, Cells, Step, middle
from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule

_SPREAD = 0.3
"""The distance between two marks on one edge, in cells."""
_STACK = 4
"""The most clues that stand one behind another outside the board."""


class InCell(Rule):
    """Each cell is a mark of its own, though several may be typed on one line."""

    is_ordered = is_listed = False

    def checked(self) -> Iterable[Mark]:
        return [Mark(self.name, (cell,), mark.numbers) for mark in super().checked() for cell in mark.cells]

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        return [Mark(cls.name, (cell,)) for cell in (entry.cells() if "cells" in entry.values else [entry.cell()])]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"cell": names(self.cells)[0]}

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        return filter(None, (draft.fits(cls, [cell]) for cell in draft.chance.shuffled(draft.board.cells)))


class Pair(Rule):
    """A sign between two cells that share a side."""

    cell_counts = range(2, 3)
    is_ordered = is_listed = False
    sign: ClassVar[str] = "?"

    def allows(self, a: Any, b: Any) -> Any:
        """Whether two numbers may stand on its two sides. They are NumPy arrays."""
        raise NotImplementedError

    def holds(self, x: Values) -> Values:
        return related(x[0], x[1], self.allows, self.n)

    def checked(self) -> Iterable[Mark]:
        marks = super().checked()
        if self.cells[1] not in self.board.around(self.cells[0]):
            raise self.error(f"needs two cells that share a side, and {self.cells[1]} does not")
        return marks

    def draw(self, scene: Scene) -> None:
        scene.labels({self.point: self.sign})

    @property
    def point(self) -> tuple[float, float]:
        """Where it is drawn. Marks that share an edge stand side by side along it."""
        from puzzlekit_plugins.numbers.sudoku.variants.catalogue import rule_named  # which imports this module

        sharing = [mark for mark in self.board.marks_from(self.cells[0]) if mark.cells == self.cells]
        sharing = [mark for mark in sharing if issubclass(rule_named(mark.rule), Pair)]
        shift, (row, col) = _SPREAD * (sharing.index(self.mark) - (len(sharing) - 1) / 2), middle(self.cells)
        return (row + shift, col) if col % 1 else (row, col + shift)

    @property
    def claims(self) -> Iterable[Hashable]:
        return [middle(self.cells)]

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        pairs = draft.chance.shuffled(draft.board.pairs())
        return filter(None, (draft.fits(cls, pair) or draft.fits(cls, pair[::-1]) for pair in pairs))


class Area(Rule):
    """Cells in no order, drawn as a dashed cage with its number, if it has one, in the corner."""

    is_ordered = False
    sizes: ClassVar[tuple[int, ...]] = (2, 2, 3, 3, 3, 4, 4, 5)
    """Of generated areas."""

    def draw(self, scene: Scene) -> None:
        scene.cages([self.cells], [self.clue or None])

    def stand_ins(self) -> Iterable[tuple[str, dict[str, Any]]]:
        return [
            ("cage", {**self.to_fpuzzles(), "outlineC": "#000000", "fontC": "#000000", "fromConstraint": self.name})
        ]

    @property
    def claims(self) -> Iterable[Hashable]:
        return [("area", cell) for cell in self.cells]

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        grid, cells = Grid(*draft.solution.shape), draft.board.cells
        for area in draft.chance.shuffled(grid.random_cages(draft.chance, cls.sizes, draft.solution, cells)):
            if area[1:] and (mark := _with_any_number(cls, draft, sorted(area))):
                yield mark


class Outside(Rule):
    """A number beside a row or a column, whose values `holds` is given from that end. Its cell is off the board."""

    cell_counts, number_counts = range(1, 2), range(2)
    frame: ClassVar[str] = ""
    """The shape round the number, which tells one such rule from another."""
    stand_in: ClassVar[str | None] = ""
    """As for a line."""

    @property
    def steps(self) -> list[Step]:
        """The directions in which the board lies from its cell. There must be one."""
        return [step for step in SIDEWAYS if self.board.around(self.cells[0], [step])]

    @property
    def scope(self) -> Cells:
        return tuple(islice(self.board.ray(self.cells[0], self.steps[0]), self.n))

    def declare(self, model: Model, cells: Expr) -> None:
        if self.numbers:  # without one, it is drawn as a question mark
            super().declare(model, cells)

    def checked(self) -> Iterable[Mark]:
        self.check_counts()
        if self.cells[0] in self.board or len(self.steps) != 1:
            raise self.error("must stand just outside one row or column, as r0c3 stands above column 3")
        return [self.mark]

    @property
    def sentence(self) -> str:
        (down, right), first = self.steps[0], self.scope[0]
        line = f"row {first.row + 1}" if right else f"column {first.col + 1}"
        side = {(1, 0): "top", (-1, 0): "bottom", (0, 1): "left", (0, -1): "right"}.get((down, right), "")
        return super().sentence.replace("{line}", line).replace("{side}", side)

    def draw(self, scene: Scene) -> None:
        if self.frame:
            scene.shapes([self.point], self.frame, scale=0.95)
        scene.labels({self.point: self.clue or "?"})

    @property
    def point(self) -> Cell:
        """Clues that share a place stand one behind another."""
        (row, col), (down, right) = self.cells[0], self.steps[0]
        behind = min(self.board.marks_from(self.cells[0]).index(self.mark), _STACK - 1)
        return Cell(row - behind * down, col - behind * right)

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        return [Mark(cls.name, (entry.cell(),), entry.numbers())]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"cell": names(self.cells)[0], **self._value()}

    def stand_ins(self) -> Iterator[tuple[str, dict[str, Any]]]:
        if self.stand_in is not None:
            look = {"cells": names(self.cells), "fontC": "#000000", "fromConstraint": self.stand_in or self.name}
            if frame := {"circle": "◯", "square": "▯"}.get(self.frame):
                yield "text", {**look, "value": frame, "size": 1.2}
            yield "text", {**look, "value": self.clue or "?", "size": 0.7}

    @property
    def claims(self) -> Iterable[Hashable]:
        return self.cells[:1]

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        places = [[cell] for cell in draft.board.rim if len(draft.board.around(cell)) == 1]
        return filter(None, (_with_any_number(cls, draft, cells) for cells in draft.chance.shuffled(places)))


class Switch(Rule):
    """A rule for the whole board, typed as `NAME: yes`. It overrides `declare`, or has `holds` on all the cells."""

    cell_counts = range(1)
    is_listed = False

    def declare(self, model: Model, cells: Expr) -> None:
        model.rule(self.sentence, self.holds(cells))

    def draw(self, scene: Scene) -> None:
        """Its caption is enough."""


def _with_any_number(rule: type[Rule], draft: Draft, cells: Iterable[Cell]) -> Mark | None:
    """The mark on these cells with the least number that is true of the solution, if the rule takes one."""
    choices = [[number] for number in range(draft.board.n**2 + 1)] if rule.number_counts[-1] else [[]]
    if not draft.taken.isdisjoint(rule(Mark(rule.name, tuple(cells)), draft.board).claims):
        return None
    return next(filter(None, (draft.fits(rule, cells, numbers) for numbers in choices)), None)
