"""Fill in a logic grid as a player does, remembering the reason for each tick and cross."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, islice, product
from typing import Literal, NamedTuple, TypeAlias

from .categories import Item
from .clauses import Clause, Mark, cross, tick

_REACHES = (30, 100, None)
"""Each supposition is followed for so many marks, and further only if none of them has failed by then."""


class Deduction(NamedTuple):
    """`line` crosses out the rest of a tick's row or column, and `link` carries a mark across a tick."""

    mark: Mark
    way: Literal["clue", "line", "link", "last", "supposed"]
    premises: tuple[Mark, ...] = ()
    clue: int = 0
    """The place in the list of the clue that it rests on."""


Marks: TypeAlias = dict[Mark, Deduction | None]
"""The marks on the grid. Those that the player already has need no reason."""


class Deducer:
    def __init__(self, count: int, size: int, clues: Iterable[Iterable[Clause]]) -> None:
        self._categories = [[Item(at, value) for value in range(size)] for at in range(count)]
        self._cells = {
            one: {
                at: {other: (cross(one, other), tick(one, other)) for other in items}
                for at, items in enumerate(self._categories)
                if at != one.category
            }
            for one in chain.from_iterable(self._categories)
        }
        """For each value, each other category and each value there, their cross and their tick."""
        self._direct: list[Deduction] = []
        self._denied: dict[Mark, list[tuple[int, Clause]]] = defaultdict(list)
        for number, clauses in enumerate(clues):
            for clause in clauses:
                self._direct += [Deduction(clause[0], "clue", (), number)] * (len(clause) == 1)
                for each in clause:
                    self._denied[each.opposite].append((number, clause))

    def open_cells(self, marks: Marks) -> list[Mark]:
        """The tick that could go in each empty cell."""
        ticks = (tick(*pair) for one, other in combinations(self._categories, 2) for pair in product(one, other))
        return [each for each in ticks if each not in marks and each.opposite not in marks]

    def next_tick(self, marks: Marks) -> list[Deduction] | None:
        """A tick that follows in few rounds, after the crosses that it needs. None if only crosses follow."""
        grid = dict(marks)
        for found in self._propagate(grid, self._direct, marks):
            if found.mark.tick:
                return _ancestry(grid, found)
        return None

    def refutation(self, marks: Marks) -> tuple[list[Deduction], list[Deduction]] | None:
        """A short chain from a supposed tick to a contradiction, after the crosses that it needs.

        The last deduction of the chain contradicts a mark that is on the grid, or an earlier deduction.
        """
        grid = dict(marks)
        deque(self._propagate(grid, self._direct, marks), maxlen=0)
        known: Marks = dict.fromkeys(grid)
        for reach in _REACHES:
            proofs = (self._contradiction(known, each, reach) for each in self.open_cells(grid))
            if proof := min(filter(None, proofs), key=_length, default=None):
                used = [premise for each in proof for premise in each.premises] + [proof[-1].mark.opposite]
                return _ancestry(grid, Deduction(proof[0].mark, "supposed", tuple(used)))[:-1], proof
        return None

    def bookkeeping(self, marks: Marks, new: Mark) -> list[Mark]:
        """Add a mark, and return it with the ticks that it links and the crosses in their rows and columns."""
        added, marks[new] = [new], None
        for each in added:
            for found in self._consequences(marks, each):
                if found.mark not in marks and (found.way == "line" or (found.way == "link" and found.mark.tick)):
                    marks[found.mark] = None
                    added.append(found.mark)
        return added

    def _contradiction(self, known: Marks, supposed: Mark, reach: int | None) -> list[Deduction] | None:
        grid = dict(known)
        for found in islice(self._propagate(grid, [Deduction(supposed, "supposed")], ()), reach):
            if found.mark.opposite in grid:
                both = found._replace(premises=(*found.premises, found.mark.opposite))
                return [*_ancestry(grid, both)[:-1], found]
        return None

    def _propagate(self, grid: Marks, first: Iterable[Deduction], old: Iterable[Mark]) -> Iterator[Deduction]:
        """Add all that follows, breadth first. The crosses of a tick's lines cost no thought, so they come first."""
        waiting = deque(first)
        for each in old:
            waiting.extend(self._consequences(grid, each))
        waiting = deque(sorted(waiting, key=lambda found: found.way != "line"))
        while waiting:
            if (found := waiting.popleft()).mark not in grid:
                grid[found.mark] = found
                yield found
                for later in self._consequences(grid, found.mark):
                    if later.mark not in grid:
                        (waiting.appendleft if later.way == "line" else waiting.append)(later)

    def _consequences(self, grid: Mapping[Mark, object], new: Mark) -> list[Deduction]:
        found = []
        for one, other in (new[:2], new[1::-1]):
            own, its = self._cells[one], self._cells[other]
            rest = [cells[False] for item, cells in own[other.category].items() if item != other]
            if new.tick:
                found += [Deduction(each, "line", (new,)) for each in rest]
            elif not (left := [each for each in rest if each not in grid])[1:]:
                last = left[0] if left else new
                found.append(Deduction(last.opposite, "last", tuple(each for each in (*rest, new) if each != last)))
            for category in own.keys() & its.keys():
                for third, (crossed, ticked) in its[category].items():
                    if ticked in grid:
                        found.append(Deduction(own[category][third][new.tick], "link", (ticked, new)))
                    elif new.tick and crossed in grid:
                        found.append(Deduction(own[category][third][False], "link", (new, crossed)))
        for number, clause in self._denied.get(new, ()):
            if not (possible := [each for each in clause if each.opposite not in grid])[1:]:
                only = possible[0] if possible else new.opposite
                found.append(Deduction(only, "clue", tuple(each.opposite for each in clause if each != only), number))
        return found


def _ancestry(grid: Marks, goal: Deduction) -> list[Deduction]:
    """The deductions that one rests on, in the order in which they were made, and then it."""
    needed, waiting = set[Mark](), list(goal.premises)
    while waiting:
        if (each := waiting.pop()) not in needed and (reason := grid.get(each)):
            needed.add(each)
            waiting += reason.premises
    return [*(reason for each, reason in grid.items() if reason and each in needed), goal]


def _length(proof: list[Deduction]) -> int:
    return sum(each.way != "line" for each in proof)
