"""Signs between two cells, and the negative rules that say that every such sign is given."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from puzzlekit import Cell, Expr, Model, Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import related
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry
from puzzlekit_plugins.numbers.sudoku.variants.places import Pair, Switch


class _Dot(Pair):
    """A dot may hold a number, which takes the place of the usual one."""

    number_counts = range(2)
    usual: ClassVar[int]
    numbered: ClassVar[str]
    """The caption for such dots."""

    @property
    def number(self) -> int:
        return self.numbers[0] if self.numbers else self.usual

    @property
    def clue(self) -> str:
        return str(self.number)

    @property
    def caption(self) -> str:
        return self.numbered if self.numbers else super().caption

    def checked(self) -> Iterable[Mark]:
        return [replace(mark, numbers=()) if self.number == self.usual else mark for mark in super().checked()]

    def draw(self, scene: Scene) -> None:
        scene.shapes([self.point], self.colour, scale=0.55 if self.numbers else 0.36)
        scene.labels({self.point: self.clue if self.numbers else None})


class WhiteDot(_Dot):
    """The numbers on the two sides of a white dot differ by 1."""

    key, says, colour, usual = "difference", "{at} and {to} differ by {clue}", "white", 1
    numbered = "The numbers on the two sides of a white dot with a number differ by that number."

    def allows(self, a: Any, b: Any) -> Any:
        return abs(a - b) == self.number


class BlackDot(_Dot):
    """The number on one side of a black dot is twice that on the other."""

    key, says, colour, usual = "ratio", "one of {at} and {to} is {clue} times the other", "black", 2
    numbered = "The numbers on the two sides of a black dot with a number are in that ratio."

    def allows(self, a: Any, b: Any) -> Any:
        return (a == self.number * b) | (b == self.number * a)


class X(Pair):
    """The numbers on the two sides of an X add up to 10."""

    key, says, sign = "xv", "{at} and {to} add up to 10", "X"

    def allows(self, a: Any, b: Any) -> Any:
        return a + b == 10

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        """A sign that was placed but never filled in says nothing."""
        if (sign := str(entry.values.get("value") or "").strip().upper()) not in ("X", "V", ""):
            raise entry.error(f"has the value {sign!r:.30}, which is neither X nor V")
        return [Mark(cls.name, entry.cells())] if sign == cls.sign else []

    def to_fpuzzles(self) -> dict[str, Any]:
        return {**super().to_fpuzzles(), "value": self.sign}


class V(X):
    """The numbers on the two sides of a V add up to 5."""

    key, says, sign = "xv", "{at} and {to} add up to 5", "V"

    def allows(self, a: Any, b: Any) -> Any:
        return a + b == 5


class Negative(Switch):
    """Neighbours with no sign between them are not related as the `signs` say."""

    signs: ClassVar[tuple[type[Pair], ...]]
    excuses: ClassVar[tuple[type[Pair], ...]] = (WhiteDot, BlackDot)
    """The signs that free an edge from the rule. A 1 and a 2 fit either dot, and are given only one."""
    negative: ClassVar[str] = ""
    """Its name in f-puzzles' list `negative`, if it has no key of its own."""

    def forbidden(self) -> list[Pair]:
        return [sign(Mark(sign.name), self.board) for sign in self.signs]

    def bare_edges(self) -> list[tuple[Cell, Cell]]:
        signed = {mark.cells for mark in self.board.marks(*(sign.name for sign in self.excuses))}
        return [pair for pair in self.board.pairs() if pair not in signed]

    def declare(self, model: Model, cells: Expr) -> None:
        def unrelated(a: Any, b: Any) -> Any:
            return ~np.any([sign.allows(a, b) for sign in self.forbidden()], axis=0)

        if edges := self.bare_edges():
            first, second = (cells[list(side)] for side in zip(*edges, strict=True))
            model.rule(self.sentence, related(first, second, unrelated, self.n), each=edges)

    def missing(self, solution: Any) -> Iterator[Mark]:
        """The signs that must be added for a solution to keep this rule."""
        for first, second in self.bare_edges():
            for sign in self.forbidden():
                if sign.allows(solution[first], solution[second]):
                    yield replace(sign.mark, cells=(first, second))


class Nonconsecutive(Negative):
    """Neighbours with no dot between them do not differ by 1."""

    other_names, signs = ("all-white-dots",), (WhiteDot,)
    says = "{} and {} have no dot between them, so they do not differ by 1"


class NegativeRatio(Negative):
    """Neither of two neighbours with no dot between them is {clue} times the other.

    If the black dots hold other ratios than 2, it is those that are ruled out.
    """

    key, negative, other_names, signs = "", "ratio", ("all-black-dots",), (BlackDot,)
    says = "{} and {} have no dot between them, so neither is {clue} times the other"

    def forbidden(self) -> list[Pair]:
        ratios = sorted({mark.numbers for mark in self.board.marks(BlackDot.name)}) or [()]
        return [BlackDot(Mark(BlackDot.name, (), ratio), self.board) for ratio in ratios]

    @property
    def clue(self) -> str:
        return " or ".join(dot.clue for dot in self.forbidden())


class NegativeXv(Negative):
    """Neighbours with no X or V between them add up to neither 10 nor 5."""

    key, negative, other_names = "", "xv", ("all-xv",)
    signs = excuses = (X, V)
    says = "{} and {} have no X or V between them, so they add up to neither 10 nor 5"
