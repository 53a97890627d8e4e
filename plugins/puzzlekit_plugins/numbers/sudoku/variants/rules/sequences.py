"""Lines that say how the numbers along them compare with one another."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from puzzlekit import Scene
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import Values, accepted, related
from puzzlekit_plugins.numbers.sudoku.variants.layout import Cells
from puzzlekit_plugins.numbers.sudoku.variants.line import Line

_NOTHING_READ: tuple[int, ...] = ()
_MOST_STATES = 1024
"""Past this, a renban line is stated by its least and its greatest number."""


class Thermo(Line):
    """Numbers rise along a grey thermometer, from its bulb."""

    key, other_names, stand_in = "thermometer", ("thermos",), None
    says = "the thermometer from {at} to {to} rises"
    width, gap, lengths = 0.3, 0, range(2, 8)

    def holds(self, x: Values) -> Values:
        return x[:-1] < x[1:]

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        scene.shapes(self.bulbs, "circle", colour=self.colour)

    @property
    def bulbs(self) -> Cells:
        return self.cells[:1]


class SlowThermo(Thermo):
    """Numbers rise or stay the same along a blue thermometer, from its bulb."""

    key, stand_in, colour = "slowthermometer", "Slow Thermometer", "blue"  # type: ignore[assignment]
    says = "the slow thermometer from {at} to {to} never falls"

    def holds(self, x: Values) -> Values:
        return x[:-1] <= x[1:]


class Palindrome(Line):
    """A grey line reads the same from either end."""

    says, stand_in = "the palindrome from {at} to {to} reads the same from either end", None
    lengths, gap = range(3, 6), 4

    def holds(self, x: Values) -> Values:
        half = len(self.cells) // 2
        return x[:half] == x[::-1][:half]


class _OnASet(Line):
    """The order of its cells does not matter to the rule."""

    @property
    def scope(self) -> Cells:
        """A line that branches or closes a loop passes through a cell twice."""
        return tuple(dict.fromkeys(self.cells))


class Renban(_OnASet):
    """A pink line holds consecutive numbers in any order, with none twice."""

    says, distinct = "the renban line at {at} holds consecutive numbers", "the renban line at {at}"
    colour, stand_in, lengths = "pink", "Renban", range(2, 6)

    def holds(self, x: Values) -> Values:
        length = len(self.scope)
        if length >= self.n:  # all the numbers are consecutive
            return None
        if (self.n - length + 1) * 2**length > _MOST_STATES:
            return x.max() - x.min() == length - 1

        def step(seen: int, number: int) -> int | None:
            """The numbers so far are the bits of `seen`."""
            more = seen | 1 << number
            return more if more != seen and more // (more & -more) < 1 << length else None

        return accepted(x, 0, step, lambda seen: seen.bit_count() == length, self.n)


class Nabner(_OnASet):
    """No two numbers on a yellow line are equal or consecutive, however far apart they stand."""

    says, distinct = "the nabner line at {at} holds no two consecutive numbers", "the nabner line at {at}"
    colour, stand_in, lengths, gap = "yellow", "Nabner", range(3, 5), 0

    def holds(self, x: Values) -> Values:
        enough = min(len(self.scope), self.n + 1)  # so many cannot differ, and the pairs of a longer line fill memory
        first, second = map(list, zip(*combinations(range(enough), 2), strict=True))
        return related(x[first], x[second], lambda a, b: abs(a - b) > 1, self.n)


class Whisper(Line):
    """Neighbours along a green line differ by at least {clue}.

    Without a number of its own, that is half the size of the board, rounded up.
    """

    key, other_names, stand_in = "whispers", ("german-whisper", "german-whispers"), "German Whispers"
    says = "neighbours on the whisper line from {at} to {to} differ by at least {clue}"
    number_counts, gap, width = range(2), 0, 0.2
    lengths = range(2, 9)

    def holds(self, x: Values) -> Values:
        return related(x[:-1], x[1:], lambda a, b: abs(a - b) >= self.least, self.n)

    @property
    def least(self) -> int:
        return self.numbers[0] if self.numbers else self._usual

    @property
    def _usual(self) -> int:
        return (self.n + 1) // 2

    @property
    def clue(self) -> str:
        return str(self.least)

    @property
    def colour(self) -> str:  # type: ignore[override]
        """Setters draw the usual kind green, and the Dutch kind, with one less, orange."""
        return {0: "green", 1: "orange"}.get(self._usual - self.least, "red")

    @property
    def caption(self) -> str:
        if self.colour == "red":
            return f"Neighbours along the red line from {self.cells[0]} differ by at least {self.least}."
        return super().caption.replace("a green", "a green" if self.colour == "green" else "an orange")

    def checked(self) -> Iterable[Mark]:
        return [replace(mark, numbers=()) if self.least == self._usual else mark for mark in super().checked()]

    def to_fpuzzles(self) -> dict[str, Any]:
        return {**super().to_fpuzzles(), "value": self.clue}


class Between(Line):
    """The numbers on a grey line between two circles lie strictly between the numbers in those circles."""

    key, stand_in, width, gap = "betweenline", None, 0.08, 2
    says = "the numbers on the line from {at} to {to} lie between those at its ends"

    @property
    def scope(self) -> Cells:
        return self.cells[0], self.cells[-1], *self.cells[1:-1]

    def holds(self, x: Values) -> Values:
        def step(ends: tuple[int, ...], number: int) -> tuple[int, ...] | None:
            if len(ends) < 2:
                return tuple(sorted((*ends, number)))
            return ends if ends[0] < number < ends[1] else None

        return accepted(x, _NOTHING_READ, step, bool, self.n)

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        scene.shapes([self.cells[0], self.cells[-1]], "circle")


class _InTurn(Line):
    """The numbers fall into three groups, and any three cells in a row on the line have one of each."""

    width, gap, lengths = 0.2, 0, range(3, 9)

    def group(self, number: int) -> int:
        raise NotImplementedError

    def holds(self, x: Values) -> Values:
        def step(recent: tuple[int, ...], number: int) -> tuple[int, ...] | None:
            return None if self.group(number) in recent else (*recent[-1:], self.group(number))

        return accepted(x, _NOTHING_READ, step, bool, self.n)

    @property
    def clue(self) -> str:
        groups = ([str(each) for each in range(1, self.n + 1) if self.group(each) == group] for group in range(3))
        return "one of {}, one of {} and one of {}".format(*map("/".join, groups))


class Entropic(_InTurn):
    """Any three cells in a row on a brown line hold {clue}."""

    key, stand_in, colour = "entropicline", "Entropic Line", "brown"
    says = "any three cells in a row on the entropic line from {at} hold {clue}"

    def group(self, number: int) -> int:
        """The low and the high group are equally large, so the middle one takes up any difference."""
        outer = (self.n + 1) // 3
        return (number > outer) + (number > self.n - outer)


class Modular(_InTurn):
    """Any three cells in a row on a teal line hold {clue}."""

    key, stand_in, colour = "modularline", "Modular Line", "teal"
    says = "any three cells in a row on the modular line from {at} hold {clue}"

    def group(self, number: int) -> int:
        return (number - 1) % 3
