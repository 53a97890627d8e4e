"""What the rows of a long division say: a product and a subtraction for each step, and the digits brought down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.digits.characters import REMAINDER
from puzzlekit_plugins.arithmetic.digits.division_rows import DivisionRows, end_columns, read_rows
from puzzlekit_plugins.arithmetic.digits.layout_rows import Line
from puzzlekit_plugins.arithmetic.digits.remainders import bound_remainder, divide
from puzzlekit_plugins.arithmetic.digits.syntax import ZERO, Chain, Condition, Row, Word, Working, ordinal, row_width


class Step(NamedTuple):
    """Columns are counted in digits of the dividend, from its left."""

    column: int
    """Where the step's digit of the quotient stands."""
    end: int
    """Where its product ends. That is further right only if the product is written with its final zeros."""
    product: Word
    left: Word
    """What is left once the product is taken away, with the next digits brought down."""


def read_long_division(lines: Sequence[Line], working: Working) -> None:
    division = read_rows(lines, working)
    if sum(word.symbols.count("X") for word in working.words) > sum(len(word.places) for word in working.words) / 2:
        raise InputError("x would be one digit everywhere; write ? for each blank", division.dividend.line)
    columns = _columns(division)
    numbers = [row.word for row in division.rows]
    if len(numbers) % 2:  # the last row may be left out
        numbers.append(division.remainder or working.word(["0"], 1))
    steps = [Step(*at, *pair) for at, pair in zip(columns, zip(numbers[::2], numbers[1::2], strict=True), strict=True)]
    remainder = steps[-1].left if steps else division.remainder or ZERO
    working.layout = "division"
    working.rows = _set_out(division, steps)
    roles = ["the quotient", *["the remainder"] * bool(division.remainder), "the divisor", "the dividend"]
    for at in range(1, len(steps) + 1):
        roles += (
            f"the {ordinal(at)} product",
            "the last row" if at == len(steps) else f"the row under the {ordinal(at)} product",
        )
    working.roles = dict(enumerate(roles))
    _state_steps(division, steps, working)
    if division.remainder and division.remainder is not remainder:
        sentence = "the remainder beside the quotient is what is left at the end"
        working.conditions.append(Condition(sentence, division.remainder, "=", remainder))
    if steps:
        bound_remainder(working, remainder, division.divisor)
    else:  # a short division shows only its result
        divide(working, division.dividend.word, division.divisor, division.quotient, remainder)


def _columns(division: DivisionRows) -> list[tuple[int, int]]:
    """For each step, the column of its digit of the quotient and the column at which its product ends."""
    width, digits = len(division.dividend.word.places), division.quotient.places
    count, first = (len(division.rows) + 1) // 2, width - len(digits) + 1
    if first < 1:
        raise InputError("the quotient has more digits than the dividend", division.dividend.line)
    ends = end_columns(division)
    if not count or (ends and ends[0] >= first and all(one < other for one, other in pairwise(ends))):
        return [(end, end) for end in ends or ()]
    columns = [first + at for at, digit in enumerate(digits) if count == len(digits) or digit != ~0]
    if len(columns) != count:
        raise InputError(
            f"the quotient has {len(digits)} digits, but the number of steps is {count}; "
            "end each row under the digit of the dividend that it reaches",
            division.rows[-1].line,
        )
    # As in a long multiplication, rows that are flush right hold their own final zeros.
    return [(column, width if ends and set(ends) == {width} else column) for column in columns]


def _state_steps(division: DivisionRows, steps: list[Step], working: Working) -> None:
    dividend, divisor, quotient = division.dividend.word, division.divisor, division.quotient
    width = len(dividend.places)
    digits = {width - len(quotient.places) + at + 1: quotient.part(at, at + 1) for at in range(len(quotient.places))}
    for at, step in enumerate(steps):
        above = steps[at - 1].left if at else dividend.part(0, step.end)
        working.equate(Chain("××", [divisor, digits[step.column].shifted(step.end - step.column)]), step.product)
        brought = dividend.part(step.end, steps[at + 1].end if steps[at + 1 :] else width)
        cut = max(0, len(step.left.places) - len(brought.places))
        difference, name = step.left.part(0, cut) if cut else ZERO, f"the {ordinal(at + 1)} step"
        working.equate(Chain("+-", [above, step.product]), difference)
        if brought.places:
            sentence = f"after {name}, {brought} is brought down from the dividend"
            working.conditions.append(Condition(sentence, step.left.part(cut, None), "=", brought))
        if cut and step.column == step.end < width:
            sentence = f"what {name} leaves is less than the divisor {divisor}"
            working.conditions.append(Condition(sentence, difference, "<", divisor))
    for column in sorted(digits.keys() - {step.column for step in steps}) if steps else ():
        working.conditions.append(Condition("a digit of the quotient that has no step is 0", digits[column], "=", ZERO))


def _set_out(division: DivisionRows, steps: list[Step]) -> list[Row]:
    """The rows, each padded with spaces on both sides to the same width."""
    dividend = division.dividend.word
    width = len(dividend.places)
    beside: Row = [REMAINDER, division.remainder] if division.remainder else []
    margin = row_width(beside)
    rows: list[Row] = [
        [division.quotient, *beside],
        ["-" * (width + 1 + margin)],
        [division.divisor, ")", dividend, " " * margin],
    ]
    above = steps[0].end if steps else 0
    for at, step in enumerate(steps):
        reach = steps[at + 1].end if steps[at + 1 :] else width
        start = min(step.end - max(above, len(step.product.places)), reach - len(step.left.places))
        rows.append([step.product, " " * (width - step.end + margin)])
        if step.left is not division.remainder:
            rows += [[part, " " * (width - reach + margin)] for part in ("-" * (reach - start), step.left)]
        above = len(step.left.places)
    widest = max(map(row_width, rows))
    return [[" " * (widest - row_width(row)), *row] for row in rows]
