"""Turbot fish: two houses in which one digit has few places. The skyscraper and the two-string kite are its best known
shapes."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Literal

from .bit_sets import members, only
from .layout import House, Layout
from .pattern import Claim, Pattern, chained
from .pencil_marks import PencilMarks
from .words import Words

Shape = Literal["skyscraper", "kite", "other"]


def turbot_fish(shape: Shape, marks: PencilMarks) -> Iterator[Pattern]:
    """Two houses have two places each. Two of those see each other, so one of the other two has the digit."""
    layout, peers = marks.layout, marks.layout.peers
    for digit, pairs in enumerate(marks.conjugates):
        for (first, *ours), (second, *theirs) in combinations(pairs, 2):
            for start, near in (ours, ours[::-1]):
                for far, end in (theirs, theirs[::-1]):
                    targets = peers[near] >> far & 1 and peers[start] & peers[end] & marks.places[digit]
                    is_pattern = targets and len({start, near, far, end}) == 4
                    if is_pattern and _shape(layout, first, second, 1 << near | 1 << far) == shape:
                        yield _turbot(marks, digit, (first, second), (start, near, far, end), targets)


def grouped_turbot_fish(marks: PencilMarks) -> Iterator[Pattern]:
    """A candidate would leave one house only places that leave another none: an empty rectangle, or a finned X-wing."""
    layout = marks.layout
    for digit, needs in enumerate(marks.needs):
        for target in members(marks.places[digit]):
            seen = layout.peers[target]
            touched = [(house, places & ~seen) for house, places in needs if places & seen]
            narrowed = [(house, rest, layout.seeing(rest)) for house, rest in touched if not house.cells >> target & 1]
            for (first, ours, seeing), (second, theirs, _) in permutations(narrowed, 2):
                if ours and theirs and not theirs & ~seeing:
                    yield _grouped(marks, digit, target, first, second)
                    break


def _shape(layout: Layout, first: House, second: House, joined: int) -> Shape:
    for lines, across in layout.crossings:
        if first in lines and second in lines and any(not joined & ~house.cells for house in across):
            return "skyscraper"
        if first in lines and second in across:
            return "kite"
    return "other"


def _turbot(
    marks: PencilMarks, digit: int, houses: tuple[House, House], path: tuple[int, ...], targets: int
) -> Pattern:
    start, near, far, end = path
    link, ends = marks.layout.between(near, far), 1 << start | 1 << end

    def say(w: Words) -> str:
        first, second = (f"in {w.cells(marks.places[digit] & house.cells, 'or')}" for house in houses)
        return (
            f"The {w.digit(digit)} of {w.house(houses[0])} is {first}, and that of {w.house(houses[1])} is {second}. "
            f"{w.cell(near)} and {w.cell(far)} cannot both have it{w.sharing(link)}, so {w.cells(ends, 'or')} does. "
            f"{w.seen_by(targets, ends, digit)}"
        )

    return Pattern(
        marks.among(targets, 1 << digit),
        say,
        places=[(house, digit) for house in houses],
        houses=[link],
        rivals=[(targets, ends)],
        links=chained(*(Claim(cell, digit, at % 2 == 1) for at, cell in enumerate(path))),
    )


def _grouped(marks: PencilMarks, digit: int, target: int, first: House, second: House) -> Pattern:
    seen = marks.layout.peers[target]
    ours, theirs = (marks.places[digit] & house.cells for house in (first, second))

    def say(w: Words) -> str:
        left = [f"{w.cells(places & ~seen, 'or')}" for places in (ours, theirs)]
        return (
            f"Suppose that {w.has(target, digit)}. Then {w.cells((ours | theirs) & seen)} cannot be, which leaves the "
            f"{w.digit(digit)} of {w.house(first)} in {left[0]}, and that of {w.house(second)} in {left[1]}. "
            f"But the two must differ{w.sharing(marks.layout.holding((ours | theirs) & ~seen))}. "
            f"{w.so_not({target: 1 << digit})}"
        )

    links = []
    for places in (ours, theirs):
        struck, left = Claim(only(places & seen), digit, False), Claim(only(places & ~seen), digit)
        links += chained(Claim(target, digit), struck, left)
    rivals = [(1 << target, (ours | theirs) & seen), (ours & ~seen, theirs & ~seen)]
    return Pattern({target: 1 << digit}, say, places=[(first, digit), (second, digit)], rivals=rivals, links=links)
