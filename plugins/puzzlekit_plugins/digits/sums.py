"""Sums, differences and small multiples, worked column by column as they are at school."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from puzzlekit import Expr, Model
from puzzlekit_plugins.digits.spelling import shortened
from puzzlekit_plugins.digits.terms import Equation, Term, Word

COLUMNS = ("units", "tens", "hundreds", "thousands", "ten thousands", "hundred thousands", "millions")
MACHINE_WORD = 2**60
"""Numbers below this are worked out by the backends' own fast arithmetic."""
_MOST_CARRIED = 100_000
"""Past this a carry has too many values to be of use, and the equation is treated as a product."""


class Sum(NamedTuple):
    """Words, each with how often it is counted: those added up are positive, and those of the total negative."""

    equation: Equation
    counted: list[tuple[Word, int]]
    base: int

    @classmethod
    def of(cls, equation: Equation, base: int) -> Sum | None:
        """The equation as a sum, if it is one. A difference becomes the addition that checks it."""
        counted: list[tuple[Word, int]] = []
        if not (_gather(equation.left, 1, base, counted) and _gather(equation.right, -1, base, counted)):
            return None
        found = cls(equation, counted, base)
        added, totalled = found.sizes
        if added + totalled > _MOST_CARRIED:
            return None
        return cls(equation, [(word, -count) for word, count in counted], base) if added < totalled else found

    @property
    def sizes(self) -> tuple[int, int]:
        """How many numbers are on each side."""
        return sum(max(count, 0) for _, count in self.counted), sum(max(-count, 0) for _, count in self.counted)

    def declare(self, model: Model, digits: Expr, carries: str, named: bool) -> None:
        """Add the rules. `carries` names their helper, and `named` says that sentences must name their equation."""
        width = max(len(word.places) for word, _ in self.counted)
        unknowns, weights, written = self._table(width)
        totals = (digits[unknowns] * weights).sum(axis=1) + written

        def sentence(column: int) -> str:
            return self._sentence(column - 1, width, named)

        if width > 2:
            added, totalled = self.sizes
            carry = model.helper(carries, width - 1, range(min(1 - totalled, 0), max(added, 1)))
            # Column k takes carry k - 1 in and sends carry k on. Nothing comes into the first or leaves the last.
            sides = np.arange(width)[:, None] + [-1, 0]
            worth = np.where((sides >= 0) & (sides < width - 1), [-1, self.base], 0)
            model.rule(sentence, totals == (carry[sides % (width - 1)] * worth).sum(axis=1))
        elif width == 2:
            model.rule(sentence, totals[:1] % self.base == 0)
        if width <= 2 or self.base**width * (sum(self.sizes) + 1) < MACHINE_WORD:
            model.rule(shortened(str(self.equation)), (totals * self.base ** np.arange(width)).sum() == 0)

    def _table(self, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each column from the right: its unknowns, how often each is counted, and the sum of written digits."""
        columns: list[dict[int, int]] = [{} for _ in range(width)]
        written = [0] * width
        for word, count in self.counted:
            for at, place in enumerate(reversed(word.places)):
                if place < 0:
                    written[at] += ~place * count
                else:
                    columns[at][place] = columns[at].get(place, 0) + count
        most = max(1, *map(len, columns))
        table = np.array([[*column.items(), *[(0, 0)] * (most - len(column))] for column in columns])
        return table[..., 0], table[..., 1], np.array(written)

    def _sentence(self, at: int, width: int, named: bool) -> str:
        column = (
            f"the {COLUMNS[at]} column"
            if self.base == 10 and at < len(COLUMNS)
            else f"column {at + 1} from the right"
        )
        opening = f"in {column} of {shortened(str(self.equation))}" if named else f"in {column}"
        added, total = self._listed(at, 1), self._listed(at, -1) or "0"
        if at:
            added = f"{added} plus the carry" if added else "the carry"
        if at == width - 1:
            return f"{opening}, {added or 0} is {total}"
        if " " in total:
            return f"{opening}, {added or 0} ends in the same digit as {total}, and the difference is carried"
        return f"{opening}, {added or 0} ends in {total}, and the rest is carried"

    def _listed(self, at: int, side: int) -> str:
        """The digits that one side has in a column, such as D + 2 × E."""
        counts = Counter[tuple[str, int]]()
        for word, count in self.counted:
            if count * side > 0 and at < len(word.places):
                counts[word.symbols[~at], word.places[~at]] += count * side
        return " + ".join(symbol if count == 1 else f"{count} × {symbol}" for (symbol, _), count in counts.items())


def _gather(term: Term, count: int, base: int, counted: list[tuple[Word, int]]) -> bool:
    """Add the words of `count` times a term, unless it is more than a sum of multiples."""
    if isinstance(term, Word):
        counted.append((term, count))
        return True
    if term.rank == 0:
        signed = zip(term.signs, term.terms, strict=True)
        return all(_gather(each, -count if sign == "-" else count, base, counted) for sign, each in signed)
    if set(term.signs) != {"×"}:
        return False
    *numbers, rest = sorted(term.terms, key=lambda each: not _is_short_number(each))
    for number in numbers:
        if not (isinstance(number, Word) and _is_short_number(number)):
            return False
        count *= int(str(number), base)
    return _gather(rest, count, base, counted)


def _is_short_number(term: Term) -> bool:
    return isinstance(term, Word) and len(term.places) < 20 and max(term.places) < 0
