"""Rules on a set of cells: cages, regions, clones and quadruples."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from puzzlekit import Cell, Expr, Grid, InputError, Model, Scene, distinct_sum
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values, accepted
from puzzlekit_plugins.numbers.sudoku.variants.draft import Draft
from puzzlekit_plugins.numbers.sudoku.variants.drawings import drawing
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import Cells, middle
from puzzlekit_plugins.numbers.sudoku.variants.places import Area
from puzzlekit_plugins.numbers.sudoku.variants.rule import MANY, Rule

_TINTS = ("grey", "yellow", "green", "blue", "orange", "purple", "red", "teal", "pink", "brown")
_GENERATED_REGIONS = 4


class Cage(Area):
    """A dashed cage holds no number twice, and adds up to the total in its corner if it has one."""

    key, other_names, distinct = "killercage", ("killer",), "the cage at {at}"
    says, number_counts, is_listed = "the cage at {at} adds up to {clue} with no number twice", range(2), False

    def holds(self, x: Values) -> Values:
        return x.sum() == self.numbers[0] if self.numbers else None

    def declare(self, model: Model, cells: Expr) -> None:
        if not self.numbers:
            return super().declare(model, cells)
        held = distinct_sum(cells[list(self.cells)], self.numbers[0])
        model.rule(self.sentence, held, each=[self.mark], subject=self._filled(self.distinct))

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        """A label that is no total, such as <10, is only drawn. A total of 0 means none."""
        cells = entry.cells()
        try:
            return [Mark(cls.name, cells, tuple(filter(None, entry.numbers())))]
        except InputError:
            return [*([Mark(cls.name, cells)] if cells else []), drawing("cage", entry.values)]

    def stand_ins(self) -> Iterable[tuple[str, dict[str, Any]]]:
        return ()


class _Tinted(Rule):
    """Each mark of the rule has a colour of its own, so that two that touch can be told apart."""

    def draw(self, scene: Scene) -> None:
        scene.tints(self.cells, _TINTS[self.board.marks(self.name).index(self.mark) % len(_TINTS)])

    @property
    def claims(self) -> Iterable[Hashable]:
        """A grey line would be lost on a grey cell, so it takes the cells themselves."""
        return self.cells


class ExtraRegion(_Tinted):
    """The cells of one shaded region hold no number twice."""

    is_ordered, distinct = False, "the shaded region at {at}"

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        board, grid = draft.board, Grid(*draft.solution.shape)
        for _ in range(_GENERATED_REGIONS):
            free = [cell for cell in board.cells if cell not in draft.taken]
            areas = (
                area for _ in range(8) for area in grid.random_cages(draft.chance, [board.n], draft.solution, free)
            )
            whole = (tuple(sorted(area)) for area in areas if len(area) == board.n)
            new = (area for area in whole if area not in board.boxes and np.ptp(area, axis=0).all())
            if (area := next(new, None)) and (mark := draft.fits(cls, area)):
                yield mark


class Region(Rule):
    """Each outlined region holds each number once.

    Such regions take the place of all the boxes. Unlike a jigsaw's, they may be in pieces, and may leave cells out.
    """

    key, is_ordered = "", False

    def declare(self, model: Model, cells: Expr) -> None:
        """The sudoku declares them, as its boxes."""

    def draw(self, scene: Scene) -> None:
        """The sudoku draws their borders, and a colour shows which pieces belong together."""
        if Grid(self.n, self.n).pieces(self.cells)[1:]:
            scene.tints(self.cells, _TINTS[self.board.boxes.index(self.cells) % len(_TINTS)])

    def checked(self) -> Iterable[Mark]:
        if len(self.cells) != self.n:
            raise self.error(f"has {len(self.cells)} cells, but each must have {self.n}")
        for other in self.board.marks(self.name):
            if set(other.cells) != set(self.cells) and (shared := set(other.cells) & set(self.cells)):
                raise self.error(f"shares {min(shared)} with another; make one of them an extra-region")
        return super().checked()


class Clone(_Tinted):
    """Two areas of the same colour and shape hold the same numbers in the same places.

    The first half of the mark's cells is one area, and the second half the other.
    """

    cell_counts, says = range(2, MANY), "the area at {at} and its clone hold the same numbers"

    def holds(self, x: Values) -> Values:
        return x[: len(self.cells) // 2] == x[len(self.cells) // 2 :]

    def checked(self) -> Iterable[Mark]:
        if len(self.cells) % 2:
            raise self.error("needs the cells of one area, and then as many of the other")
        return super().checked()

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        if len(entry.cells()) != len(entry.cells("cloneCells")):
            raise entry.error("needs as many cloneCells as cells")
        return [Mark(cls.name, entry.cells() + entry.cells("cloneCells"))]

    def to_fpuzzles(self) -> dict[str, Any]:
        half = len(self.cells) // 2
        return {"cells": names(self.cells[:half]), "cloneCells": names(self.cells[half:])}

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        """For each shift of the board, the connected sets of cells that meet an equal number. The largest go first."""
        board, grid, found = draft.board, Grid(*draft.solution.shape), list[Cells]()
        for shift in product(range(1, grid.rows), range(1 - grid.cols, grid.cols)):
            twins = {cell: to for cell in board.cells for to in board.around(cell, [shift])}
            equal = [cell for cell, to in twins.items() if draft.solution[cell] == draft.solution[to]]
            areas = (sorted(area) for area in grid.pieces(equal) if len(area) > 1)
            found += [(*area, *(twins[cell] for cell in area)) for area in areas]
        ordered = sorted(draft.chance.shuffled(found), key=len, reverse=True)
        marks = filter(None, (draft.fits(cls, cells) for cells in ordered if len(set(cells)) == len(cells)))
        return (mark for _, mark in zip(_TINTS, marks, strict=False))


class Quadruple(Rule):
    """The numbers in a circle on a corner all stand among the four cells round it."""

    other_names, says = ("quad",), "the four cells from {at} to {to} include {clue}"
    cell_counts, number_counts, is_ordered, is_listed = range(4, 5), range(5), False, False

    def holds(self, x: Values) -> Values:
        def step(wanted: tuple[int, ...], number: int) -> tuple[int, ...]:
            at = wanted.index(number) if number in wanted else len(wanted)
            return wanted[:at] + wanted[at + 1 :]

        return accepted(x, self.numbers, step, lambda wanted: not wanted, self.n)

    def checked(self) -> Iterable[Mark]:
        marks = [replace(mark, numbers=tuple(sorted(mark.numbers))) for mark in super().checked()]
        self.check_numbers(range(1, self.n + 1))
        if marks[0].cells != _block(marks[0].cells[0]):
            raise self.error("needs the four cells round one corner")
        return marks

    def draw(self, scene: Scene) -> None:
        scene.shapes([middle(self.cells)], "circle", scale=0.85).labels({middle(self.cells): self.numbers or None})

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        return [Mark(cls.name, entry.cells(), entry.numbers("values"))]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"cells": names(self.cells), "values": list(self.numbers)}

    @property
    def claims(self) -> Iterable[Hashable]:
        return [middle(self.cells)]

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        for cells in map(_block, draft.chance.shuffled(draft.board.cells)):
            if all(cell in draft.board for cell in cells):
                numbers = draft.chance.shuffled(int(draft.solution[cell]) for cell in cells)
                if mark := draft.fits(cls, cells, numbers[: draft.chance.pick((2, 3, 4, 4))]):
                    yield mark


def _block(first: Cell) -> Cells:
    return tuple(Cell(first.row + down, first.col + right) for down, right in product(range(2), repeat=2))
