"""Clues that stand outside the board."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from puzzlekit import Cell, Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values, accepted
from puzzlekit_plugins.numbers.sudoku.variants.draft import Draft
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import DIAGONAL, Cells, Step
from puzzlekit_plugins.numbers.sudoku.variants.places import Outside

_DIRECTIONS = dict(zip(("DR", "DL", "UL", "UR"), DIAGONAL, strict=True))
_ARROWS = dict(zip(DIAGONAL, "↘↙↖↗", strict=True))
_DIAGONAL_LENGTHS = range(2, 7)
"""Of generated little killers. One cell would be a given, and a longer sum says little and is slow to reason about."""
_BEFORE, _DONE = -1, -2
"""States of a sandwich's automaton. Any other is the sum of its filling so far."""


class Sandwich(Outside):
    """A plain number outside is the sum of the numbers between the 1 and the {n} in its row or column."""

    key, stand_in, is_listed = "sandwichsum", None, False
    says = "the numbers between the 1 and the {n} in {line} add up to {clue}"

    def holds(self, x: Values) -> Values:
        (total,) = self.numbers

        def step(state: int, number: int) -> int | None:
            if number in (1, self.n):
                return 0 if state == _BEFORE else _DONE if state == total else None
            return state if state < 0 else state + number if state + number <= total else None

        return accepted(x, _BEFORE, step, lambda state: state == _DONE, self.n)

    @property
    def claims(self) -> Iterable[Hashable]:
        """It says the same from either end of its line."""
        return [self.cells[0], (self.name, frozenset(self.scope))]


class XSum(Outside):
    """A circled number outside is the sum of the first X numbers from that side, where X is the first of them."""

    name, frame, stand_in = "x-sum", "circle", "X Sum"
    says = "the first X numbers from the {side} of {line} add up to {clue}, where X is the first of them"

    def holds(self, x: Values) -> Values:
        def step(state: tuple[int, int], number: int) -> tuple[int, int] | None:
            """A state is how many numbers are still to be added, or -1 at the start, and what they must make."""
            if not state[0]:
                return state
            left, rest = (number if state[0] < 0 else state[0]) - 1, state[1] - number
            least = left * (left + 1) // 2
            return (left, rest) if least <= rest <= left * (self.n + 1) - least else None

        return accepted(x, (-1, self.numbers[0]), step, lambda state: not state[0], self.n)


class Skyscraper(Outside):
    """A boxed number outside counts the numbers from that side that are greater than all before them."""

    other_names, frame, stand_in = ("skyscrapers",), "square", "Skyscraper"
    says = "the number of skyscrapers seen from the {side} of {line} is {clue}"

    def holds(self, x: Values) -> Values:
        def step(state: tuple[int, int], number: int) -> tuple[int, int] | None:
            tallest, unseen = state
            return state if number <= tallest else (number, unseen - 1) if unseen else None

        return accepted(x, (0, self.numbers[0]), step, lambda state: state == (self.n, 0), self.n)


class LittleKiller(Outside):
    """A number outside with an arrow is the sum of the diagonal that it points along, in which numbers may repeat.

    The mark's cells are the clue's place and the first cell of the diagonal.
    """

    key, stand_in, cell_counts, is_listed = "littlekillersum", None, range(2, 3), False

    def holds(self, x: Values) -> Values:
        return x.sum() == self.numbers[0]

    @property
    def steps(self) -> list[Step]:
        return [(self.cells[1].row - self.cells[0].row, self.cells[1].col - self.cells[0].col)]

    @property
    def scope(self) -> Cells:
        return tuple(self.board.ray(self.cells[0], self.steps[0]))

    @property
    def sentence(self) -> str:
        return f"the diagonal from {self.scope[0]} to {self.scope[-1]} adds up to {self.clue}"

    def checked(self) -> Iterable[Mark]:
        self.check_counts()
        if self.cells[0] in self.board or self.steps[0] not in DIAGONAL or not self.scope:
            raise self.error("needs its place outside the board and the first cell of its diagonal, as in r0c4 r1c3")
        return [self.mark]

    def draw(self, scene: Scene) -> None:
        scene.labels({self.point: f"{self.clue or '?'}{_ARROWS[self.steps[0]]}"})

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        if not (step := _DIRECTIONS.get(str(entry.values.get("direction")))):
            raise entry.error("needs a direction: UL, UR, DL or DR")
        row, col = place = entry.cell()
        return [Mark(cls.name, (place, Cell(row + step[0], col + step[1])), tuple(filter(None, entry.numbers())))]

    def to_fpuzzles(self) -> dict[str, Any]:
        direction = next(name for name, step in _DIRECTIONS.items() if step == self.steps[0])
        return {**super().to_fpuzzles(), "cells": names(self.scope), "direction": direction}

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        """Each diagonal is offered from both its ends, and taken once."""
        used: set[frozenset[Cell]] = set()
        for place, step in draft.chance.shuffled((place, step) for place in draft.board.rim for step in DIAGONAL):
            if len(cells := list(draft.board.ray(place, step))) in _DIAGONAL_LENGTHS and frozenset(cells) not in used:
                total = sum(int(draft.solution[cell]) for cell in cells)
                if mark := draft.fits(cls, (place, cells[0]), [total]):
                    used.add(frozenset(cells))
                    yield mark
