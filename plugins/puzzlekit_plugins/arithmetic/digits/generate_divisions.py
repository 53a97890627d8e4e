"""Generate a fill-in: make a division that is true, on one line or as a long division, and hide some of its digits."""

from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple

from puzzlekit import Chance
from puzzlekit_plugins.arithmetic.digits.characters import BLANK, NUMERALS, REMAINDER

Layout = Annotated[Literal["sum", "remainder", "long-division"], "A calculation in columns, or a kind of division."]


class Plan(NamedTuple):
    divisor: tuple[int, ...]
    quotient: tuple[int, ...]
    """The choices of how many digits it has, as for the divisor."""
    hidden: float
    """The share of the digits that are hidden, before some are given back to leave one answer."""


PLANS = {"easy": Plan((1,), (2, 3), 0.5), "medium": Plan((2, 3), (2, 3), 0.85), "hard": Plan((3,), (3,), 1)}


def random_division(chance: Chance, layout: str, plan: Plan, base: int) -> str:
    """Its text, in which the digits past 9 are letters."""
    divisor, quotient = (_number(chance, chance.pick(widths), base) for widths in (plan.divisor, plan.quotient))
    is_exact = layout == "long-division" and chance.fraction() < 0.6
    remainder = 0 if is_exact else chance.pick(range(1, divisor))
    if layout == "long-division":
        return "\n".join(_long_division(divisor * quotient + remainder, divisor, base))
    numbers = (_written(number, base) for number in (divisor * quotient + remainder, divisor, quotient, remainder))
    return f"{{}} ÷ {{}} = {{}} {REMAINDER} {{}}".format(*numbers)


def with_blanks(chance: Chance, text: str, share: float, domain: Collection[int], repeats: bool) -> str | None:
    """Hide a share of the digits. None if a digit past 9, which would be read as a letter, cannot be hidden."""
    # The 0 that ends an exact long division is always written.
    digits = {at: NUMERALS.index(each) for at, each in enumerate(text.removesuffix(" 0")) if each in NUMERALS}
    places = chance.shuffled(at for at, digit in digits.items() if digit in domain)
    if not repeats:
        places = list({digits[at]: at for at in places}.values())
    hidden = {at for rank, at in enumerate(places) if rank < share * len(digits) or digits[at] > 9}
    if not hidden or any(digit > 9 and at not in hidden for at, digit in digits.items()):
        return None
    return "".join(BLANK if at in hidden else each for at, each in enumerate(text))


def _long_division(dividend: int, divisor: int, base: int) -> list[str]:
    head = f"{_written(divisor, base)}){_written(dividend, base)}"
    rows: list[str] = []
    left = 0
    for end in range(head.index(")") + 2, len(head) + 1):
        left = left * base + int(head[end - 1], base)
        if left >= divisor:
            if rows:
                rows.append(_written(left, base).rjust(end))
            rows += _written(left - left % divisor, base).rjust(end), "--".rjust(end)
            left %= divisor
    return [_written(dividend // divisor, base).rjust(len(head)), head, *rows, _written(left, base).rjust(len(head))]


def _number(chance: Chance, width: int, base: int) -> int:
    """One of that many digits, and never 1, by which it is no puzzle to multiply."""
    return chance.pick(range(max(2, base ** (width - 1)), max(3, base**width)))


def _written(number: int, base: int) -> str:
    rest, last = divmod(number, base)
    return (_written(rest, base) if rest else "") + NUMERALS[last]
