"""The fields, text form and rules that all digit puzzles have."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

import numpy as np

from puzzlekit import Expr, InputError, Model, Puzzle, all_different
from puzzlekit.formats import plain_text
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits import lookalikes, settings, splitting
from puzzlekit_plugins.arithmetic.digits.characters import BLANK, is_shape
from puzzlekit_plugins.arithmetic.digits.column_sums import COLUMNS
from puzzlekit_plugins.arithmetic.digits.labels import doubtful_label
from puzzlekit_plugins.arithmetic.digits.reading import read_text, read_working, refuse_question, write_working
from puzzlekit_plugins.arithmetic.digits.rules import (
    check_arithmetic,
    declare_arithmetic,
    forbid_leading_zeros,
    require,
)
from puzzlekit_plugins.arithmetic.digits.syntax import Working, ordinal

if TYPE_CHECKING:
    from puzzlekit.formats import Record

Digits = Annotated[str, "The digits to use, such as 1-6 or 0,2,4-8. Unless given: 1-9 in a fill-in, else 0-9."]
Base = Annotated[int, "The base, from 2 to 36. Numbers in the puzzle are read in it too."]
Repeats = Annotated[bool, "Let a digit be used more than once."]
LeadingZeros = Annotated[bool, "Let a number of two or more digits start with 0."]


@dataclass(frozen=True)
class DigitPuzzle(Puzzle):
    """`lines` is one line of equations, or the rows of a column layout. `digits` is empty for the usual ones."""

    lines: tuple[str, ...]
    digits: Digits = ""
    base: Base = 10
    repeats: Repeats = False
    leading_zeros: LeadingZeros = False

    lowest: ClassVar[int]
    """The first of the usual digits."""

    bands = (2.0, 3.5)

    def __post_init__(self) -> None:
        settings.check_base(self.base)
        working = read_working([self.without_lookalikes(line) for line in self.lines], self.base)
        if not working.unknowns:
            raise InputError("there is nothing to fill in; write a letter or ? for each unknown digit")
        check_arithmetic(working)
        object.__setattr__(self, "_working", working)
        object.__setattr__(self, "lines", write_working(working))
        if self.digits:
            usual = self.domain == list(range(self.lowest, self.base))
            object.__setattr__(self, "digits", "" if usual else settings.write_digits(self.domain))

    @classmethod
    def read(
        cls,
        text: str,
        *,
        digits: Digits | None = None,
        base: Base | None = None,
        repeats: Repeats | None = None,
        leading_zeros: LeadingZeros | None = None,
    ) -> Self:
        """An option takes the place of the text's own setting."""
        lines, written = read_text("\n".join(map(cls._prepared, text.splitlines())))
        given = zip(settings.NAMES, (digits, base, repeats, leading_zeros), strict=True)
        written.update((name, value) for name, value in given if value is not None)
        puzzle = cls(lines, **written)
        refuse_question(lines, puzzle.working)
        return puzzle

    def write(self) -> str:
        changed = [name for name in settings.NAMES if getattr(self, name) != getattr(DigitPuzzle, name)]
        text = "\n".join(self.lines)
        if doubtful_label(text):  # such as HARD - EASY + A = B
            text = text.replace(" - ", "-", 1)
        if text.count(BLANK) > 1 and any(map(is_shape, self.working.unknowns)):  # a square would pass for a shape
            text = text.replace(BLANK, "?")
        return text + "".join(settings.written(name, getattr(self, name)) for name in changed)

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator["Record"]:
        return splitting.split((number, cls._prepared(line)) for number, line in lines)

    @staticmethod
    def without_lookalikes(line: str) -> str:
        """Replace the letters that were typed for a sign or a blank."""
        return lookalikes.in_alphametic(line)

    @classmethod
    def _prepared(cls, line: str) -> str:
        """A row of look-alikes must not pass for a title, and a title that has one must stay a title."""
        if line.isascii() or len(line) > limits.EQUATION_CHARACTERS or lookalikes.has_other_cjk(line):
            return line
        return cls.without_lookalikes(plain_text(line))

    @property
    def working(self) -> Working:
        working: Working = vars(self)["_working"]
        return working

    @property
    def domain(self) -> list[int]:
        return settings.read_digits(self.digits, self.base) if self.digits else list(range(self.lowest, self.base))

    def own_rules(self) -> Iterator[str]:
        """How this puzzle departs from the usual rules, which a sheet prints above it."""
        if self.digits or self.base != 10:
            yield f"Here the digits are {settings.write_digits(self.domain)}."
        if self.repeats:
            yield "Here a digit may be used more than once."
        if self.leading_zeros:
            yield "Here a number may start with a zero."

    def unknown_name(self, unknown: int) -> str:
        """Its letter, or for a blank where it stands, as in "the tens digit of the 3rd number"."""
        if (name := self.working.unknowns[unknown]) != BLANK:
            return name
        count, places = next((n, word.places) for n, word in enumerate(self.working.words, 1) if unknown in word.places)
        number = self.working.roles.get(count - 1, f"the {ordinal(count)} number")
        column = list(places)[::-1].index(unknown)
        if self.working.base == 10 and column < len(COLUMNS):
            return f"the {COLUMNS[column]} digit of {number}" if places[1:] else number
        return f"digit {len(places) - column} of {number}"

    def declare_rules(self, model: Model, digits: Expr, distinct: Sequence[int], sentence: str) -> None:
        """`digits` has a variable for each unknown. Unless repeats are allowed, those at `distinct` all differ."""
        if not self.repeats and len(distinct) > 1:
            model.rule(sentence, all_different(digits[np.array(distinct)]), subject="the puzzle")
            needed, there = len(distinct), len(self.domain)
            require(
                model, f"{needed} different digits are needed, and there are {there} to choose from", needed <= there
            )
        if not self.leading_zeros and 0 in self.domain:
            forbid_leading_zeros(model, digits, self.working)
        declare_arithmetic(model, digits, self.working)
