"""What a clue demands of the grid, as clauses. A clause lists ticks and crosses, of which one or more is right."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from .categories import Category, Item
from .comparisons import Ambiguous, allowed_by
from .grammar import Reading


class Mark(NamedTuple):
    """Two values go together or, if not `tick`, do not. The first is of the earlier category."""

    first: Item
    second: Item
    tick: bool

    @property
    def opposite(self) -> "Mark":
        return Mark(self.first, self.second, not self.tick)


Clause: TypeAlias = tuple[Mark, ...]


def mark(one: Item, other: Item, tick: bool) -> Mark:
    return Mark(one, other, tick) if one <= other else Mark(other, one, tick)


tick, cross = partial(mark, tick=True), partial(mark, tick=False)


def clauses_of(reading: Reading, items: Sequence[Item], categories: tuple[Category, ...]) -> tuple[Clause, ...]:
    """Besides those that are needed, there are some that they imply, which a player would see at a glance."""
    first, *others = items
    every = [Item(at, value) for at, category in enumerate(categories) for value in range(len(category.values))]
    clauses: Iterable[list[Mark]]
    match reading.form:
        case "is":
            clauses = [[tick(first, *others)]]
        case "none":
            clauses = ([cross(first, other)] for other in others)
        case "different":
            clauses = ([cross(*pair)] for pair in combinations(items, 2))
        case "or" if len({other.category for other in others}) > 1:
            raise Ambiguous("'or' may or may not allow both; write 'either ... or' for just one, or add 'or both'")
        case "or" | "either":
            clauses = _exactly_one(first, others, every)
        case "or both":
            clauses = _at_least_one(first, others, every)
        case "pairs":
            sides = [(item, items[2:]) for item in items[:2]] + [(item, items[:2]) for item in items[2:]]
            clauses = (clause for item, options in sides for clause in _exactly_one(item, options, every))
        case "compare":
            clauses = _compared(items, *allowed_by(reading, categories), len(categories[0].values))
    return _simplified(clauses)


def _at_least_one(item: Item, options: Sequence[Item], every: Sequence[Item]) -> Iterator[list[Mark]]:
    """Whatever goes with the item goes with one of the options."""
    return ([cross(item, other), *(tick(option, other) for option in options)] for other in every)


def _exactly_one(item: Item, options: Sequence[Item], every: Sequence[Item]) -> Iterator[list[Mark]]:
    yield from _at_least_one(item, options, every)
    for one, other in combinations(options, 2):
        if one.category != other.category or one == other:
            yield [cross(one, other)] if len(options) == 2 else [cross(item, one), cross(item, other)]


def _compared(
    items: Sequence[Item], category: int, allowed: frozenset[tuple[int, ...]], size: int
) -> Iterator[list[Mark]]:
    """Wherever one item is, or two are, each other item must be at a value that supports it."""
    seats = range(len(items))
    for one, other in combinations(seats, 2):
        if all(values[one] != values[other] for values in allowed):
            yield [cross(items[one], items[other])]
    for last, count in product(seats, range(1, len(items))):
        for known in combinations([seat for seat in seats if seat != last], count):
            support: dict[tuple[int, ...], set[int]] = {key: set() for key in product(range(size), repeat=count)}
            for values in allowed:
                support[tuple(values[seat] for seat in known)].add(values[last])
            for key, found in support.items():
                if len(found) < size:
                    premise = [cross(items[seat], Item(category, at)) for seat, at in zip(known, key, strict=True)]
                    yield premise + [tick(items[last], Item(category, at)) for at in found]


def _simplified(clauses: Iterable[list[Mark]]) -> tuple[Clause, ...]:
    """Within one category, a value goes only with itself, so such a mark is right or wrong from the start."""
    kept: set[Clause] = set()
    for clause in clauses:
        known = {each for each in clause if each.first.category == each.second.category}
        left = set(clause) - known
        holds = any((each.first == each.second) == each.tick for each in known)
        if not holds and not any(each.opposite in left for each in left):
            kept.add(tuple(sorted(left)))
    return tuple(sorted(kept, key=lambda clause: (len(clause), clause)))
