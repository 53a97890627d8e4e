"""Alternating inference chains, the shortest first.

Two candidates have a strong link if at least one of them is true: they are all that a cell has, or the only places for
a digit in a house. They have a weak link if at most one is true. A chain that starts and ends with a strong link, and
has the two sorts in turn, shows that one of its ends is true. So a candidate with a weak link to both ends is false.

A candidate is numbered digit × width + cell, which makes a set of candidates one bit set too.
"""

from collections.abc import Iterator
from itertools import pairwise

from .bit_sets import members, only, set_of
from .layout import House
from .pattern import Claim, Pattern, chained
from .pencil_marks import PencilMarks
from .words import MOST_WORDS, Words

MOST_LINKS = 10
"""Strong links. A longer chain cannot be told in one step, and is left to forcing chains."""


def chains(marks: PencilMarks, *, in_cells: bool, in_houses: bool) -> Iterator[Pattern]:
    """An X-chain has its strong links only in houses, and an XY-chain only in cells."""
    links = _Links(marks, in_cells, in_houses)
    strong, weak = links.strong, links.weak
    linked = set_of(strong)
    following = {node: _union(strong, weak[node] & linked) for node in strong}
    # A breadth-first search from each start, all in step. A layer has the candidates that are true if the start is not.
    searches = [
        (start, goals, [strong[start]], strong[start])
        for start in strong
        if (goals := _union(weak, weak[start]) & linked & -2 << start)  # each chain is found from its lower end
    ]
    for _ in range(MOST_LINKS - 1):
        going_on, found = [], False
        for start, goals, layers, reached in searches:
            if layer := _union(following, layers[-1]) & ~reached:
                for end in members(layer & goals):
                    found = True
                    yield _chain(links, links.path(start, layers, end))
                going_on.append((start, goals, [*layers, layer], reached | layer))
        if found or not (searches := going_on):
            return


def _union(sets: dict[int, int], chosen: int) -> int:
    union = 0
    while chosen:
        last = chosen.bit_length() - 1
        union |= sets[last]
        chosen ^= 1 << last
    return union


class _Links:
    """For each candidate, those to which it has a strong link and those to which it has a weak one."""

    def __init__(self, marks: PencilMarks, in_cells: bool, in_houses: bool) -> None:
        self.marks, self.width = marks, (width := marks.layout.width)
        self.strong: dict[int, int] = {}
        self.weak: dict[int, int] = {}
        self.houses: dict[frozenset[int], House] = {}
        """The house that makes each strong link between two cells."""
        for cell in members(marks.open):
            nodes = [digit * width + cell for digit in members(marks.digits[cell])]
            own = set_of(nodes) if in_cells and in_houses else 0
            for node in nodes:
                seen = marks.layout.peers[cell] & marks.places[node // width]
                self.weak[node] = seen << node - cell | own & ~(1 << node)
            if in_cells and len(nodes) == 2:
                self._join(*nodes)
        for digit, pairs in enumerate(marks.conjugates if in_houses else ()):
            for house, one, other in pairs:
                self._join(digit * width + one, digit * width + other)
                self.houses[frozenset((digit * width + one, digit * width + other))] = house

    def _join(self, one: int, other: int) -> None:
        self.strong[one] = self.strong.get(one, 0) | 1 << other
        self.strong[other] = self.strong.get(other, 0) | 1 << one

    def path(self, start: int, layers: list[int], end: int) -> list[int]:
        """The candidates of the chain, which are false and true in turn if the first is false."""
        path = [end]
        for layer in reversed(layers):
            false = next(node for node in members(self.strong[path[-1]]) if self.weak[node] & layer)
            path += [false, only(self.weak[false] & layer)]
        return [start, *reversed(path)]

    def claim(self, node: int, holds: bool = True) -> Claim:
        return Claim(node % self.width, node // self.width, holds)


def _chain(links: _Links, path: list[int]) -> Pattern:
    claims = [links.claim(node, at % 2 == 1) for at, node in enumerate(path)]
    first, last = claims[0], claims[-1]
    removed: dict[int, int] = {}
    for cell, digit, _ in map(links.claim, members(links.weak[path[0]] & links.weak[path[-1]])):
        removed[cell] = removed.get(cell, 0) | 1 << digit
    houses = [links.houses.get(frozenset(pair)) for pair in zip(path[::2], path[1::2], strict=True)]
    steps = list(zip(claims[::2], claims[1::2], houses, strict=True))

    def say(w: Words) -> str:
        if first.digit == last.digit:
            ending = w.seen_by(set_of(removed), 1 << first.cell | 1 << last.cell, first.digit)
            ending = f"So {w.cell(first.cell)} or {w.cell(last.cell)} is {w.digit(first.digit)}. {ending}"
        else:
            ending = f"So {w.has(*first[:2])} or {w.has(*last[:2])}. Either way, {w.ruled_out(removed)}."
        text = f"{_in_full(w, steps)} {ending}"
        return text if len(text.split()) <= MOST_WORDS else f"{_in_brief(w, steps)} {ending}"

    weak = [*pairwise(claims)][1::2] + [(Claim(cell, 0), end) for cell in removed for end in (first, last)]
    return Pattern(
        removed,
        say,
        cells=set_of(false.cell for false, _, house in steps if house is None),
        places=[(house, false.digit) for false, _, house in steps if house],
        rivals=[(1 << one.cell, 1 << other.cell) for one, other in weak if one.cell != other.cell],
        links=chained(*claims),
        size=len(steps),
    )


def _in_full(w: Words, steps: list[tuple[Claim, Claim, House | None]]) -> str:
    told: list[str] = []
    for false, true, house in steps:
        opening = f"{'Then' if told else 'If'} {w.lacks(false.cell, false.digit)},{' so' if told else ''}"
        if house is None:
            told.append(f"{opening} it is {w.digit(true.digit)}.")
        else:
            told.append(f"{opening} the {w.digit(true.digit)} of {w.house(house)} is in {w.cell(true.cell)}.")
    return " ".join(told)


def _in_brief(w: Words, steps: list[tuple[Claim, Claim, House | None]]) -> str:
    """A link in a cell is "r1c1≠2 so r1c1=3". One in a house names the house."""
    told = [
        f"{w.cell(false.cell)}≠{w.digit(false.digit)} so {w.cell(true.cell)}={w.digit(true.digit)}"
        + (f" ({w.house(house)})" if house else "")
        for false, true, house in steps
    ]
    return f"Suppose {', '.join(told)}."
