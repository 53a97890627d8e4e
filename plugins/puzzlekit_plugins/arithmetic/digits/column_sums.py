"""Sums, differences and small multiples, worked column by column as they are at school."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from puzzlekit import Expr, Model
from puzzlekit_plugins.arithmetic.digits.characters import shortened
from puzzlekit_plugins.arithmetic.digits.last_digits import ends_in_zero
from puzzlekit_plugins.arithmetic.digits.syntax import Equation, Term, Word

COLUMNS = ("units", "tens", "hundreds", "thousands", "ten thousands", "hundred thousands", "millions")
MACHINE_WORD = 2**60
"""Numbers below this are worked out by the backends' own fast arithmetic."""
_MOST_CARRIED = 100_000
"""Past this a carry has too many values to be of use, and the equation is treated as a product."""

LinearForm: TypeAlias = dict[int, int]
"""How often each unknown is counted, and under `_ONE` what the written digits come to."""
_ONE = -1


class ColumnSum(NamedTuple):
    """Words, each with how often it is counted: those added up are positive, and those of the total negative."""

    equation: Equation
    counted: list[tuple[Word, int]]
    base: int

    @classmethod
    def of(cls, equation: Equation, base: int) -> ColumnSum | None:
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
        columns, (added, totalled) = self._columns(), self.sizes
        width, base = len(columns), self.base

        def sentence(number: int = 1) -> str:
            return self._sentence(number - 1, width, named)

        if width > 2:  # a shorter sum does without carries, which a search would have to place
            carry = model.helper(carries, width - 1, range(min(1 - totalled, 0), max(added, 1)))
            # Column k takes carry k - 1 in and sends carry k on. The first takes none, and the last sends none.
            carried = [{0: base}, *({k - 1: -1, k: base} for k in range(1, width - 1)), {width - 2: -1}]
            model.rule(sentence, _totals(columns, digits) == _totals(carried, carry))
        if width <= 2 or base**width * (added + totalled + 1) < MACHINE_WORD:
            model.rule(shortened(str(self.equation)), _totals([_whole(columns, base)], digits) == 0)
        if width == 2 and (units := {place: weight for place, weight in columns[0].items() if place != _ONE}):

            def total(values: Any) -> Any:
                return sum((values[place] * weight for place, weight in units.items()), columns[0][_ONE])

            model.rule(sentence, ends_in_zero(total, digits, units, base))

    def _columns(self) -> list[LinearForm]:
        """What each column comes to, from the right."""
        columns = [{_ONE: 0} for _ in range(max(len(word.places) for word, _ in self.counted))]
        for word, count in self.counted:
            for column, place in zip(columns, reversed(word.places), strict=False):
                if place < 0:
                    column[_ONE] += ~place * count
                else:
                    column[place] = column.get(place, 0) + count
        return columns

    def _sentence(self, at: int, width: int, named: bool) -> str:
        column = (
            f"the {COLUMNS[at]} column" if self.base == 10 and at < len(COLUMNS) else f"column {at + 1} from the right"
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


def _whole(columns: list[LinearForm], base: int) -> LinearForm:
    whole: LinearForm = {}
    for at, column in enumerate(columns):
        for place, weight in column.items():
            whole[place] = whole.get(place, 0) + weight * base**at
    return whole


def _totals(forms: list[LinearForm], values: Expr) -> Expr:
    rows = [[term for term in form.items() if term[0] != _ONE] or [(0, 0)] for form in forms]
    most = max(map(len, rows))
    # A short row is padded with its own first unknown, counted no times, so that a broken rule points at no other.
    terms = np.array([row + [(row[0][0], 0)] * (most - len(row)) for row in rows])
    totals, written = (values[terms[..., 0]] * terms[..., 1]).sum(axis=1), [form.get(_ONE, 0) for form in forms]
    return totals + np.array(written) if any(written) else totals


def _gather(term: Term, count: int, base: int, counted: list[tuple[Word, int]]) -> bool:
    """Add the words of `count` times a term, unless it is more than a sum of multiples."""
    if isinstance(term, Word):
        counted.append((term, count))
        return True
    if term.precedence == 0:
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
