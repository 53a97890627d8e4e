"""The base class of variant rules. An instance is one mark, such as one thermometer, on one board."""

from __future__ import annotations

import inspect
import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from puzzlekit import Expr, InputError, Model, ModelError, Scene, all_different, count, stack
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry, names
from puzzlekit_plugins.numbers.sudoku.variants.layout import Cells, Layout

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku.variants.draft import Draft

MANY = limits.MARK_CELLS + 1
INKS = {
    "grey": "#B0B0B0",
    "red": "#E66B6B",
    "orange": "#FF9A00",
    "yellow": "#E6D645",
    "green": "#67F067",
    "teal": "#33BBBB",
    "blue": "#2E9BFF",
    "purple": "#B08CE8",
    "pink": "#F067F0",
    "brown": "#B98A5E",
}
"""The colours of a scene, as f-puzzles' drawings spell them."""


class Rule:
    """A subclass's docstring is its sentence under the board, in which `{n}` is the largest number."""

    name: ClassVar[str]
    """What it is called in text, JSON and `--with`: by default the class's name, as `slow-thermo` is SlowThermo's."""
    other_names: ClassVar[tuple[str, ...]] = ()
    key: ClassVar[str]
    """Its key in f-puzzles' JSON: by default its name without hyphens."""
    says: ClassVar[str] = ""
    """What a hint says of one mark. `{at}` is its first cell, `{to}` its last, and `{clue}` its numbers."""
    colour: ClassVar[str] = "grey"
    cell_counts: ClassVar[range] = range(1, MANY)
    number_counts: ClassVar[range] = range(1)
    """How many cells, and how many numbers, a mark may have."""
    is_ordered: ClassVar[bool] = True
    """Whether the order of its cells matters."""
    distinct: ClassVar[str] = ""
    """If no number may repeat in a mark, what a hint calls one, such as "the renban line at {at}"."""
    is_listed: ClassVar[bool] = True
    """Whether a terminal lists the marks under the board, because its characters cannot tell them from others."""
    is_binding: ClassVar[bool] = True
    """False for a title or a drawing, which is no rule."""

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        cls.key = vars(cls).get("key", cls.name.replace("-", ""))
        cls.other_names = vars(cls).get("other_names", ())

    def __init__(self, mark: Mark, board: Layout) -> None:
        self.mark, self.board = mark, board
        self.cells, self.numbers, self.n = mark.cells, mark.numbers, board.n

    # Its meaning

    def holds(self, x: Values) -> Values:
        """A condition, or an array of them, on the values of `scope`. None if this mark asks for nothing more."""
        if not self.distinct:
            raise ModelError(f"the sudoku rule {self.name} needs a method holds(self, x)")

    @property
    def scope(self) -> Cells:
        """The cells whose values `holds` is given."""
        return self.cells

    def declare(self, model: Model, cells: Expr) -> None:
        """The mark is the `each` of its rules, so the generator can switch them off."""
        x = cells[list(self.scope)]
        if self.distinct:
            subject = self._filled(self.distinct)
            model.rule(f"{subject} holds no number twice", all_different(x), each=[self.mark], subject=subject)
        if (held := self.holds(x)) is not None:
            model.rule(self.sentence, held.all() if held.shape else held, each=[self.mark])

    def fits(self, solution: Any) -> bool:
        """Whether the mark is true of a full board."""
        x = np.array([solution[cell] for cell in self.scope])
        if self.distinct and len(set(x.tolist())) < len(x):
            return False
        try:
            held = self.holds(x)
        except AttributeError:  # it uses a method that only an Expr has, such as `isin`
            held = self.holds(stack(x.tolist()))
        return _is_true(held) if isinstance(held, Expr) else held is None or bool(np.all(held))

    # Its words and its picture

    @property
    def caption(self) -> str:
        return self._filled(" ".join(inspect.cleandoc(self.__doc__ or "").split("\n\n")[0].split()))

    @property
    def sentence(self) -> str:
        general = self.caption[:1].lower() + self.caption[1:].removesuffix(".")
        return self._filled(self.says) or (f"{general} (at {self.cells[0]})" if self.cells else general)

    def _filled(self, words: str) -> str:
        at, to = (self.cells[0], self.cells[-1]) if self.cells else ("", "")
        parts = {"n": self.n, "at": at, "to": to, "clue": self.clue}
        return re.sub(r"\{(n|at|to|clue)\}", lambda found: str(parts[found[1]]), words)

    @property
    def clue(self) -> str:
        return " ".join(map(str, self.numbers))

    def draw(self, scene: Scene) -> None:
        scene.tints(self.cells, self.colour)

    # Its stored forms

    def checked(self) -> Iterable[Mark]:
        """The mark in its one standard form, which may be several marks. A wrong one is an `InputError`."""
        self.check_counts()
        if off := [cell for cell in self.cells if cell not in self.board]:
            raise self.error(f"has {off[0]}, which is off the board")
        if not self.is_ordered and len(set(self.cells)) < len(self.cells):
            raise self.error("has a cell twice")
        return [self.mark if self.is_ordered else replace(self.mark, cells=tuple(sorted(self.cells)))]

    def check_counts(self) -> None:
        counts = (("cell", self.cells, self.cell_counts), ("number", self.numbers, self.number_counts))
        for noun, items, allowed in counts:
            if len(items) not in allowed:
                least, most = allowed[0], allowed[-1]
                wanted = f"at least {least}" if len(items) < least else f"at most {most}"
                wanted = wanted if least < most else str(least or "none")
                raise self.error(f"has {len(items)} {noun}{'s' * (len(items) != 1)}, but takes {wanted}")
        self.check_numbers(range(limits.MARK_NUMBER + 1))
        if self.mark.text and self.is_binding:
            raise self.error("takes no text")

    def check_numbers(self, within: range) -> None:
        if wrong := [number for number in self.numbers if number not in within]:
            raise self.error(f"has the number {wrong[0]}, which must be from {within[0]} to {within[-1]}")

    def error(self, fault: str) -> InputError:
        return InputError(f"the {self.name}{f' at {self.cells[0]}' if self.cells else ''} {fault}")

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        """The marks in one item of the list under its `key`."""
        return [Mark(cls.name, entry.cells(), entry.numbers() if cls.number_counts[-1] else ())]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {"cells": names(self.cells), **self._value()}

    def _value(self) -> dict[str, Any]:
        return {"value": list(self.numbers) if self.numbers[1:] else self.clue} if self.numbers else {}

    def stand_ins(self) -> Iterable[tuple[str, dict[str, Any]]]:
        """Drawings, by key, that show the mark where f-puzzles does not know the rule."""
        return ()

    # Generating it

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Mark]:
        """Marks that `draft.fits`, in random order. Other rules take their turns between one and the next."""
        raise InputError(f"the rule {cls.name} cannot be generated")

    @property
    def claims(self) -> Iterable[Hashable]:
        """The room that it takes in a picture, which no other generated mark may share."""
        return self.cells


def _is_true(condition: Expr) -> bool:
    """Work out a condition that has no variables."""
    model = Model()
    model.answer("nothing", (), range(1))
    model.rule("it holds", condition)
    return bool(count(model).count)
