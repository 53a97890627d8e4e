"""The syntax tree of arithmetic with unknown digits: numbers, chains of operations and equations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from puzzlekit import InputError
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import BLANK, NUMERALS, is_name, quoted


class Word(NamedTuple):
    """A number as it is written. Each of its places holds the index of an unknown, or ~d for the written digit d."""

    symbols: Sequence[str]
    places: Sequence[int]

    def __str__(self) -> str:
        return "".join(self.symbols)

    def last(self, count: int) -> Word:
        return Word(self.symbols[-count:], self.places[-count:])

    def part(self, start: int, stop: int | None) -> Word:
        return Word(self.symbols[start:stop], self.places[start:stop])

    def shifted(self, count: int) -> Word:
        return Word([*self.symbols, *"0" * count], [*self.places, *[~0] * count])


ZERO = Word("0", [~0])


class Chain(NamedTuple):
    """A sum, a product or a power: terms, each after its sign. Those of the first are +, × and ^ or else a minus."""

    signs: Sequence[str]
    terms: Sequence[Term]

    @property
    def precedence(self) -> int:
        """How tightly it binds: 0 for a sum, 1 for a product and 2 for a power."""
        return "+-×÷^".index(self.signs[0]) // 2

    def __str__(self) -> str:
        texts = [
            f"({term})" if isinstance(term, Chain) and term.precedence <= self.precedence else str(term)
            for term in self.terms
        ]
        if self.precedence == 2:
            return "^".join(texts)
        rest = "".join(f" {sign} {text}" for sign, text in zip(self.signs[1:], texts[1:], strict=True))
        return ("-" if self.signs[0] == "-" else "") + texts[0] + rest


Term: TypeAlias = Word | Chain
Row: TypeAlias = list[str | Word]


class Equation(NamedTuple):
    left: Term
    right: Term

    def __str__(self) -> str:
        return f"{self.left} = {self.right}"


class Condition(NamedTuple):
    """A comparison of two numbers that is said in words, such as that a remainder is less than its divisor."""

    sentence: str
    left: Word
    relation: Literal["=", "<"]
    right: Word


def row_width(row: Row) -> int:
    return sum(len(part.places if isinstance(part, Word) else part) for part in row)


def ordinal(count: int) -> str:
    ending = "th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{ending}"


def parts(*terms: Term) -> Iterator[Term]:
    """The terms and all that is in them, in reading order."""
    for term in terms:
        yield term
        if isinstance(term, Chain):
            yield from parts(*term.terms)


@dataclass
class Working:
    """A puzzle as it was read: what its equations say, and how it is set out on the page."""

    base: int
    unknowns: list[str] = field(default_factory=list)
    """The letter or shape of each unknown, or a blank, in order of first appearance."""
    words: list[Word] = field(default_factory=list)
    equations: list[Equation] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    layout: Literal["line", "columns", "division"] = "line"
    roles: dict[int, str] = field(default_factory=dict)
    """What some of the words are called, such as "the divisor", by their index."""
    _known: dict[str, int] = field(default_factory=dict)

    def word(self, symbols: Sequence[str], column: int) -> Word:
        """Take the next number in reading order. It starts at character `column` of its line."""
        known = self._known
        word = Word(symbols, [known[each] if each in known else self._place(each, column) for each in symbols])
        self.words.append(word)
        return word

    def equate(self, left: Term, right: Term) -> None:
        if len(self.equations) == limits.EQUATIONS:
            raise InputError(f"the puzzle is past the limit of {limits.EQUATIONS} equations")
        self.equations.append(Equation(left, right))

    def _place(self, symbol: str, column: int) -> int:
        where = f"in the number at character {column}"
        if symbol in NUMERALS[:10]:
            if int(symbol) >= self.base:
                raise InputError(f"{symbol}, {where}, is not a digit in base {self.base}; write numbers in that base")
            return ~int(symbol)
        if symbol != BLANK and not is_name(symbol):
            fix = "write whole numbers, with no separators" if symbol in ".," else "the signs are + - × ÷ ^ ( ) = ;"
            raise InputError(f"{quoted(symbol)}, {where}, is not a digit, a letter, a shape or a blank (? □ _); {fix}")
        if len(self.unknowns) == limits.EQUATION_UNKNOWNS:
            raise InputError(f"the puzzle is past the limit of {limits.EQUATION_UNKNOWNS:,} letters and blanks")
        if symbol != BLANK:
            self._known[symbol] = len(self.unknowns)
        self.unknowns.append(symbol)
        return len(self.unknowns) - 1
