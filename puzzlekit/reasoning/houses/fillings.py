"""All the ways to fill a few cells so that one rule holds and peers differ, kept as a decision diagram.

The cells are filled in order. Two beginnings share a node if the rule's machine is in the same state after them and
they forbid the same digits to the cells that are left.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, Protocol, TypeAlias

from .bit_sets import members
from .layout import MOST_DIGITS

MOST_EDGES = 6000
"""A rule with a larger diagram is passed over until its cells have fewer candidates."""
LISTED_WAYS = 8

Node: TypeAlias = tuple[Hashable, int]
"""The machine's state, and the forbidden digits: a field of `MOST_DIGITS` bits for each cell that is left."""


class Machine(Protocol):
    """Reads the digits of the cells in order, from the state 0."""

    def __hash__(self) -> int: ...

    def after(self, state: Hashable, place: int, digit: int) -> Hashable | None:
        """The next state, or None if the rule is broken. After the last cell, any state means that it holds."""


class Fillings:
    """`digits` has the candidates of each cell, and `peers` has for each the set of those that must differ from it."""

    def __init__(self, machine: Machine, digits: Sequence[int], peers: Sequence[int]) -> None:
        self._layers: list[dict[Node, list[tuple[int, Node]]]] = []
        self.is_known = self._grow(machine, digits, peers)
        if self.is_known:
            self._prune()

    def _grow(self, machine: Machine, digits: Sequence[int], peers: Sequence[int]) -> bool:
        nodes: list[Node] = [(0, 0)]
        edges = 0
        for place, candidates in enumerate(digits):
            later = sum(1 << each * MOST_DIGITS for each in members(peers[place] >> place + 1))
            layer = {
                (state, forbidden): [
                    (digit, (following, forbidden >> MOST_DIGITS | later << digit))
                    for digit in members(candidates & ~forbidden)
                    if (following := machine.after(state, place, digit)) is not None
                ]
                for state, forbidden in nodes
            }
            self._layers.append(layer)
            if (edges := edges + sum(map(len, layer.values()))) > MOST_EDGES:
                return False
            nodes = list(dict.fromkeys(node for each in layer.values() for _, node in each))
        return True

    def _prune(self) -> None:
        """Drop the beginnings that cannot be finished."""
        for place in reversed(range(len(self._layers))):
            ahead = self._layers[place + 1] if place + 1 < len(self._layers) else None
            self._layers[place] = {
                node: kept
                for node, edges in self._layers[place].items()
                if (kept := edges if ahead is None else [edge for edge in edges if edge[1] in ahead])
            }

    def supports(self) -> tuple[int, ...]:
        """For each cell, the digits that it has in some way."""
        return tuple(sum({1 << digit for edges in layer.values() for digit, _ in edges}) for layer in self._layers)

    def certain(self, places: int) -> int:
        """The digits that every way has in one of these cells."""
        ahead: dict[Node, int] = {}
        for place, layer in reversed(list(enumerate(self._layers))):
            here, counted = {}, places >> place & 1
            for node, edges in layer.items():
                common = -1
                for digit, following in edges:
                    common &= ahead.get(following, 0) | counted << digit
                here[node] = common
            ahead = here
        return ahead.get((0, 0), 0)

    def ways(self, node: Node = (0, 0), place: int = 0) -> Iterator[tuple[int, ...]]:
        if place == len(self._layers):
            yield ()
            return
        for digit, following in self._layers[place].get(node, ()):
            yield from ((digit, *rest) for rest in self.ways(following, place + 1))

    def combinations(self) -> list[tuple[int, ...]]:
        """The ways without regard to order, each from its least digit."""
        ahead: dict[Node, set[tuple[int, ...]]] = {}
        for layer in reversed(self._layers):
            ahead = {
                node: {tuple(sorted((digit, *rest))) for digit, then in edges for rest in ahead.get(then, [()])}
                for node, edges in layer.items()
            }
        return sorted(ahead.get((0, 0), ()))


class Outline(NamedTuple):
    supports: tuple[int, ...]
    certain: tuple[int, ...]
    """For each of the parts that were asked about."""
    is_few: bool
    """Whether the ways are few enough to list."""


@lru_cache(maxsize=2**13)
def outline(
    machine: Machine, digits: tuple[int, ...], peers: tuple[int, ...], parts: tuple[int, ...]
) -> Outline | None:
    """What the finders need of the fillings, or None if there are too many. Most cages stay the same between steps."""
    fillings = Fillings(machine, digits, peers)
    if not fillings.is_known:
        return None
    is_few = next(islice(fillings.ways(), LISTED_WAYS, None), None) is None
    return Outline(fillings.supports(), tuple(map(fillings.certain, parts)), is_few)
