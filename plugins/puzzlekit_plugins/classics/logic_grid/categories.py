"""The categories of a logic grid: their values, their order, and the amounts that $5 or 9:30 stand for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from puzzlekit import InputError
from puzzlekit.formats import plain_text
from puzzlekit_plugins import limits

from .words import NUMBER, Words, shortened, words_of

CLOCK: tuple[Words, Words] = (":",), ()
"""The unit of times of day, whose amounts are minutes."""
_PLAIN_NUMBER = re.compile(r"(?:\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?:\.\d{1,9})?|\.\d{1,9}")
_TIME = re.compile(r"(?:(\d\d?):([0-5]\d)|(\d\d?)(?= [ap] ?m))(?: ([ap]) ?m)?")
_UNWRITABLE = re.compile(r"[;\x00-\x1f]|(?:^|[\s,])(?:#|//)|://|\dx\d+:|\*\*|\s/\s|(?<!\d),|,(?!\d)")


class Item(NamedTuple):
    """One value, by the number of its category and its own number there."""

    category: int
    value: int


class Quantity(NamedTuple):
    amount: Fraction
    unit: tuple[Words, Words]
    """The words before and after the number."""


@dataclass(frozen=True)
class Category:
    """`verb` is what joins someone to a value in a clue, such as "drinks". Numbers have an order without `ordered`."""

    name: str
    values: tuple[str, ...]
    ordered: bool = False
    verb: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(map(tidy, self.values)))
        for part in "name", "verb":
            object.__setattr__(self, part, tidy(getattr(self, part)))
        if not 2 <= len(self.values) <= limits.THEME_VALUES:
            allowed = f"the limits are 2 and {limits.LOGIC_VALUES}, or {limits.THEME_VALUES} in a theme"
            raise InputError(f"{shortened(self.name)} has {len(self.values):,} values; {allowed}")
        for text in (self.name, *self.values, *filter(None, [self.verb])):
            _check_name(text)
        if sign := re.search("[():,]", self.name + self.verb):
            raise InputError(f"the name or the verb of a category cannot have {sign[0]!r} in it")
        spellings = list(map(words_of, self.values))
        for at, value in enumerate(self.values):
            if spellings[at] in spellings[:at]:
                raise InputError(f"{shortened(self.name)} has {shortened(value)} twice")

    @cached_property
    def quantities(self) -> list[Quantity] | None:
        """What the values stand for, if all are different numbers in one unit."""
        found = [each for value in self.values if (each := quantity(words_of(value)))]
        amounts = [each.amount for each in found]
        if len(set(amounts)) < len(self.values) or len({each.unit for each in found}) > 1:
            return None
        # After 12:00, 1:00 may be an hour later or eleven hours earlier.
        return None if found[0].unit == CLOCK and amounts != sorted(amounts) else found

    @property
    def steps(self) -> set[Fraction]:
        """The differences between numbers that are listed next to each other."""
        return {second.amount - first.amount for first, second in pairwise(self.quantities or ())}

    @property
    def is_in_order(self) -> bool:
        """Whether the list runs from left to right, or from first to last."""
        return self.ordered or min(self.steps, default=0) > 0

    @property
    def is_comparable(self) -> bool:
        return self.ordered or self.quantities is not None

    def difference(self, amount: Fraction) -> str:
        """An amount in the unit of the values, as a clue has it: "$2", "30 minutes"."""
        number = str(amount) if amount.denominator == 1 else f"{float(amount):.9f}".rstrip("0")
        if not self.quantities:
            return f"{number} places"
        if (unit := self.quantities[0].unit) == CLOCK:
            return f"{number} minutes"
        before, _, after = re.split(f"({NUMBER})", self.values[-1], maxsplit=1)
        return f"{before.replace('-', '') if unit[0] else ''}{number}{after if unit[1] else ''}"


def tidy(text: str) -> str:
    return " ".join(plain_text(text).split())


def quantity(words: Words) -> Quantity | None:
    """A time of day, or one number with any unit before or after it."""
    if time := _TIME.fullmatch(" ".join(words)):
        hour = int(time[1] or time[3])
        hour = hour % 12 + 12 * (time[4] == "p") if time[4] else hour
        return Quantity(Fraction(60 * hour + int(time[2] or 0)), CLOCK)
    numbers = [at for at, word in enumerate(words) if word[-1].isdecimal()]
    if len(numbers) != 1 or not _PLAIN_NUMBER.fullmatch(words[at := numbers[0]]):
        return None
    amount, before, after = Fraction(words[at].replace(",", "")), words[:at], words[at + 1 :]
    if before[:1] == ("-",) or (before[-1:] == ("-",) and not before[0].isalpha()):
        amount, before = -amount, tuple(word for word in before if word != "-")
    after = () if after in (("st",), ("nd",), ("rd",), ("th",)) else after
    return Quantity(amount, (tuple(word for word in before if word != "+"), singular(after)))


def singular(words: Words) -> Words:
    """Enough to make "1 year" and "2 years" one unit. A short word is left, since ms is not m."""
    return tuple(word.removesuffix("s") if len(word) > 2 else word for word in words)


def check_together(categories: Sequence[Category]) -> None:
    """Raise `InputError` if the last of the categories does not go with those before it."""
    first, last = categories[0], categories[-1]
    if len(categories) > limits.LOGIC_CATEGORIES:
        raise InputError(f"there are too many categories: the limit is {limits.LOGIC_CATEGORIES}")
    if len(last.values) > limits.LOGIC_VALUES:
        raise InputError(f"{shortened(last.name)} has too many values: the limit is {limits.LOGIC_VALUES}")
    if len(last.values) != len(first.values):
        sizes = f"{len(last.values)} values, but {shortened(first.name)} has {len(first.values)}"
        raise InputError(f"{shortened(last.name)} has {sizes}; every category needs the same number")
    if any(words_of(other.name) == words_of(last.name) for other in categories[:-1]):
        raise InputError(f"two categories are called {shortened(last.name)}")


def _check_name(text: str) -> None:
    if not words_of(text):
        raise InputError(f"{shortened(text)} cannot be a name or a value; is there a comma too many?")
    if len(text) > limits.LOGIC_NAME:
        raise InputError(f"{shortened(text)} is too long: the limit is {limits.LOGIC_NAME} characters")
    if found := _UNWRITABLE.search(text):
        raise InputError(f"{shortened(text)} cannot have {found[0].strip()!r} in it")
