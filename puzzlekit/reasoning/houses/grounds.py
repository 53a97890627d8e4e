"""Account for the candidates that a pattern needs to be gone: a placed digit rules each out, or an earlier step did."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .bit_sets import members, only
from .layout import House
from .pencil_marks import PencilMarks


class Grounds(NamedTuple):
    houses: list[House]
    """Those in which a placed digit rules out some of the candidates."""
    placed: int
    """The cells of those placed digits."""
    earlier: list[tuple[int, int]]
    """The other candidates, each as a cell and a digit."""


def gone_from(marks: PencilMarks, cells: int, places: Iterable[tuple[House, int]]) -> Iterator[tuple[int, int]]:
    """The other digits of the open `cells`, and each digit's other open cells in its house."""
    domains = marks.layout.domains
    for cell in members(cells & marks.open):
        yield from ((cell, digit) for digit in members(domains[cell] & ~marks.digits[cell]))
    for house, digit in places:
        others = members(house.cells & marks.open & ~marks.places[digit])
        yield from ((cell, digit) for cell in others if domains[cell] >> digit & 1)


def grounds_for(marks: PencilMarks, gone: Iterable[tuple[int, int]]) -> Grounds:
    """Name few houses, by always taking the one that accounts for the most."""
    causes = {
        (cell, digit): [house for house in marks.layout.houses_of[cell] if house.cells & marks.holders[digit]]
        for cell, digit in gone
    }
    earlier = [candidate for candidate, houses in causes.items() if not houses]
    causes = {candidate: houses for candidate, houses in causes.items() if houses}
    chosen, placed = [], 0
    while causes:
        ((best, _),) = Counter(house for houses in causes.values() for house in houses).most_common(1)
        chosen.append(best)
        for candidate in [each for each, houses in causes.items() if best in houses]:
            placed |= 1 << only(best.cells & marks.holders[candidate[1]])
            del causes[candidate]
    return Grounds(chosen, placed, earlier)
