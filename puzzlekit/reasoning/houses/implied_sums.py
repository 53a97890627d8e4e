"""Implied sums: take known totals from each other, and what is left is a sum on a few cells.

A full house has a known total, so in a killer sudoku the cages can be taken from it. Players call the cells that are
left innies and outies. In Kakuro, the runs down can be taken from the runs across.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from puzzlekit.reasoning.wording import listed, sentence

from .bit_sets import members, only, set_of
from .cages import Cage, sum_of
from .combinations import Reading
from .layout import House, Layout
from .pattern import Pattern
from .pencil_marks import PencilMarks
from .words import Words

MOST_HOUSES, MOST_RUNS = 4, 10
"""That are added up for one sum."""
MOST_LEFT = 8
"""Cells that may be left over, of which only so many as the next two limits allow may be open."""
MOST_ADDED, MOST_MIXED = 4, 3
_SHARES = {"lie wholly in": 0.999, "reach into": 0, "lie mostly in": 0.5}


class Balance(NamedTuple):
    """The totals of the `added` less those of the `taken` are the cells in `plus` less those in `minus`."""

    added: Sequence[House | Cage]
    taken: Sequence[Cage]
    plus: int
    minus: int
    share: str = ""
    """For cages that are taken from houses, the words for which of them are."""


class ImpliedSums:
    """The finder, for a layout and its cages."""

    def __init__(self, layout: Layout, cages: Sequence[Cage]) -> None:
        self._layout, self._cages = layout, [cage for cage in cages if cage.total is not None]
        self._cages_of: list[list[Cage]] = [[] for _ in range(layout.width)]
        for cage in self._cages:
            for cell in cage.listed:
                self._cages_of[cell].append(cage)

    def __call__(self, marks: PencilMarks) -> Iterator[Pattern]:
        tried = set()
        for balance in (*self._from_houses, *self._from_runs(marks)):
            plus, minus = balance.plus & marks.open, balance.minus & marks.open
            limit = MOST_MIXED if plus and minus else MOST_ADDED
            if 0 < (plus | minus).bit_count() <= limit and (plus, minus) not in tried:
                tried |= {(plus, minus), (minus, plus)}
                if reading := self._reading(marks, balance):
                    yield from reading.within()
                    yield from reading.beyond()

    @cached_property
    def _from_houses(self) -> list[Balance]:
        """Those that take the least adding come first."""
        cages, used, found = [], 0, []
        for cage in self._cages:
            if not cage.cells & used:
                cages.append(cage)
                used |= cage.cells
        for houses in (union for layer in self._layout.layers for union in _unions(layer, cages)):
            region = sum(house.cells for house in houses)
            met = [(cage, n / len(cage.listed)) for cage in cages if (n := (cage.cells & region).bit_count())]
            for words, share in _SHARES.items():
                taken = [cage for cage, inside in met if inside > share]
                covered = sum(cage.cells for cage in taken)
                if taken and 0 < (region ^ covered).bit_count() <= MOST_LEFT:
                    found.append(Balance(houses, taken, region & ~covered, covered & ~region, words))
        return sorted(found, key=lambda balance: len(balance.added) + len(balance.taken))

    def _from_runs(self, marks: PencilMarks) -> Iterator[Balance]:
        """From each cage, keep adding the crossing cage that leaves the fewest open cells over."""
        for start in self._cages if any(cages[1:] for cages in self._cages_of) else ():
            sides, left = ([start], list[Cage]()), (start.cells, 0)
            for _ in range(MOST_RUNS - 1):
                crossing = [
                    (((left[0] | left[1]) & marks.open ^ cage.cells & marks.open).bit_count(), cage.rule, side, cage)
                    for side in (0, 1)
                    for cell in members(left[1 - side] & marks.open)
                    for cage in self._cages_of[cell]
                    if not cage.cells & left[side] and cage not in sides[0] and cage not in sides[1]
                ]
                if not crossing:
                    break
                count, _, side, cage = min(crossing, key=lambda each: each[:3])
                sides[side].append(cage)
                own, other = left[side] | cage.cells & ~left[1 - side], left[1 - side] & ~cage.cells
                left = (other, own) if side else (own, other)
                if count <= 2 and (left[0] | left[1]).bit_count() <= MOST_LEFT:
                    yield Balance(list(sides[0]), list(sides[1]), *left)

    def _reading(self, marks: PencilMarks, balance: Balance) -> Reading | None:
        layout = self._layout
        difference = sum(map(self._total, balance.added)) - sum(map(self._total, balance.taken))
        plus, minus = balance.plus, balance.minus
        placed = {cell: only(marks.digits[cell]) + layout.base for cell in members((plus | minus) & marks.placed)}
        rest = difference - sum(value if plus >> cell & 1 else -value for cell, value in placed.items())
        if not plus & marks.open:
            plus, minus, difference, rest = minus, plus, -difference, -rest
        cells = members((plus | minus) & marks.open)
        cage = Cage(layout, tuple(cells), sum_of(layout, [1 if plus >> cell & 1 else -1 for cell in cells], rest))
        if (found := cage.outline(marks)) is None:
            return None

        def say(w: Words) -> str:
            equation = _equation(w, plus, minus, difference)
            if placed:
                equation += (
                    f", which with what is placed makes {_equation(w, plus & marks.open, minus & marks.open, rest)}"
                )
            return f"{self._totals(w, balance)} So {equation}."

        houses = [each for each in balance.added if isinstance(each, House)]
        cages = [each for each in (*balance.added, *balance.taken) if isinstance(each, Cage)]
        marked = set_of(cell for each in (*balance.added, *balance.taken) for cell in each.listed)
        rules = [each.rule for each in cages]
        return Reading(marks, cage, found, Pattern({}, say, houses=houses, rules=rules, marked=marked, size=len(rules)))

    def _total(self, part: House | Cage) -> int:
        if isinstance(part, House):
            return sum(digit + self._layout.base for digit in members(part.digits))
        return part.total or 0

    def _totals(self, w: Words, balance: Balance) -> str:
        def worked(parts: Sequence[House | Cage]) -> str:
            totals = [self._total(part) for part in sorted(parts, key=lambda part: part.listed[0])]
            return f"{'+'.join(map(str, totals))} = {sum(totals)}" if totals[1:] else str(totals[0])

        def spans(parts: Sequence[House | Cage]) -> str:
            ends = sorted((min(part.listed), max(part.listed)) for part in parts)
            return listed(f"{w.cell(first)}–{w.cell(last)}" for first, last in ends)

        added, taken = balance.added, balance.taken
        if houses := [each for each in added if isinstance(each, House)]:
            them = "them" if houses[1:] else "it"
            opening = sentence(f"the numbers of {w.houses(houses)} add up to {sum(map(self._total, houses))}")
            return f"{opening} Those of the cages that {balance.share} {them} add up to {worked(taken)}."
        return (
            f"The numbers in {spans(added)} add up to {worked(added)}, and those in {spans(taken)} to {worked(taken)}. "
            "The cells that are in both cancel out."
        )


def _equation(w: Words, plus: int, minus: int, total: int) -> str:
    if total < 0 and minus:
        plus, minus, total = minus, plus, -total
    return f"{'−'.join(['+'.join(map(w.cell, members(plus))), *map(w.cell, members(minus))])} = {total}"


def _unions(layer: list[House], cages: list[Cage]) -> Iterator[list[House]]:
    """The small sets of a layer's houses that cages join into one piece."""
    joined = [0] * len(layer)
    for cage in cages:
        met = sum(1 << at for at, house in enumerate(layer) if house.cells & cage.cells)
        for at in members(met):
            joined[at] |= met
    unions = {1 << at for at in range(len(layer))}
    for _ in range(MOST_HOUSES):
        yield from ([layer[at] for at in members(union)] for union in sorted(unions))
        unions = {union | 1 << new for union in unions for at in members(union) for new in members(joined[at] & ~union)}
