"""Generate a fill-in: make a running calculation that is true, and replace some of its digits with blanks."""

from collections.abc import Collection
from typing import NamedTuple

from puzzlekit import Chance
from puzzlekit_plugins.arithmetic.digits.characters import BLANK
from puzzlekit_plugins.arithmetic.digits.layout import RULE


class Row(NamedTuple):
    sign: str
    digits: list[int]


class Plan(NamedTuple):
    steps: tuple[int, ...]
    """The choices of how many operations there are."""
    blanks: int
    """The most that there may be."""
    draws: int
    """The calculations to choose from. The more there are, the fewer digits the best of them leaves written."""


PLANS = {"easy": Plan((1, 2), 6, 5), "medium": Plan((2,), 9, 40), "hard": Plan((2,), 9, 400)}


def random_layout(chance: Chance, plan: Plan, domain: Collection[int], base: int) -> tuple[str, ...] | None:
    """The lines of a layout whose blanks can be filled with different digits of the domain."""

    def worth(rows: list[Row]) -> int:
        """Each different digit can be a blank, and the others stay written."""
        digits = [digit for row in rows for digit in row.digits]
        return 3 * len(set(digits).intersection(domain)) - len(digits)

    drawn = (_calculation(chance, plan, base) for _ in range(plan.draws))
    rows = max((rows for rows in drawn if _can_be_written(rows, domain)), key=worth, default=[])
    places = chance.shuffled((digit, at, k) for at, row in enumerate(rows) for k, digit in enumerate(row.digits))
    one_each = [*{place[0]: place for place in places if place[0] in domain}.values()]
    blanks = {place for at, place in enumerate(one_each) if at < plan.blanks or place[0] > 9}
    lines: list[str] = []
    for at, (sign, digits) in enumerate(rows):
        number = "".join(BLANK if (digit, at, k) in blanks else str(digit) for k, digit in enumerate(digits))
        lines += [f"{sign} {number}", RULE] if sign else [number]
    return tuple(lines) if blanks else None


def _can_be_written(rows: list[Row], domain: Collection[int]) -> bool:
    """A digit past 9 would be read as a letter, so each must go in a blank."""
    large = [digit for row in rows for digit in row.digits if digit > 9]
    return len(large) == len(set(large).intersection(domain))


def _calculation(chance: Chance, plan: Plan, base: int) -> list[Row]:
    width = chance.pick((2, 3))
    numbers = range(base ** (width - 1), base**width)
    value, sign = chance.pick(numbers), ""
    rows = [Row("", _digits(value, base))]
    for _ in range(chance.pick(plan.steps)):
        other = chance.pick(numbers)
        steps = {"+": (other, value + other)} | ({"-": (other, value - other)} if other < value else {})
        if base > 2:
            factor = chance.pick(range(2, base))
            steps |= {"×": (factor, value * factor)} | ({} if value % factor else {"÷": (factor, value // factor)})
        # Adding and multiplying take turns, or two steps could swap their digits and give a second answer.
        sign = chance.pick([each for each in steps if not sign or (each in "+-") != (sign in "+-")] or "+")
        other, value = steps[sign]
        rows += Row(sign, _digits(other, base)), Row("", _digits(value, base))
    return rows


def _digits(number: int, base: int) -> list[int]:
    rest, last = divmod(number, base)
    return [*_digits(rest, base), last] if rest else [last]
