"""Reason about the shape and the size of a small island together, as a player does.

Where a few cells must be in one piece and some rule also counts them, neither rule alone sees that three connected
cells of a column of five cover its middle. So the count becomes one variable, which all such rules share, and a table
lists every shape with its size.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

from .whole_rules import KEPT_CASES

MOST_CELLS = 30

Adding = TypeVar("Adding", bound=f.Linear | f.Sum | f.Reified)


class _Island(NamedTuple):
    cells: Ints
    edges: Ints
    member: int


def with_islands(program: Program) -> Program:
    """The program with a new variable for the size of each island that some rule counts.

    Such a rule keeps its plain form too, since that gives the simpler reasons.
    """
    if not (islands := list(_islands(program))):
        return program
    sizes, constraints = _Sizes(program, islands), list(program.constraints)
    definitions = [sizes.used_in(each) if isinstance(each, f.Sum | f.Reified) else each for each in program.definitions]
    for rule in program.constraints:
        if isinstance(rule, f.Linear) and (twin := sizes.used_in(rule)) is not rule:
            constraints.append(twin.select(np.flatnonzero(twin.variables.max(axis=1) >= program.size)))
    if not sizes.variables:
        return program
    sums, bounds = [], []
    for number, size in sizes.variables.items():
        cells, edges, member = islands[number]
        sums.append(f.Sum(cells[None], np.array([size]), np.ones((1, len(cells)), np.int64), np.zeros(1, np.int64)))
        bounds.append([0, len(cells)])
        if (shapes := _shapes(len(cells), tuple(map(tuple, edges.tolist())))) is not None:
            constraints.append(f.Table(np.append(cells, size)[None], np.array([member]), shapes))
    added = np.concatenate([program._added, np.transpose(bounds)], axis=1)
    return replace(program, _added=added, definitions=(*sums, *definitions), constraints=tuple(constraints))


def _islands(program: Program) -> Iterator[_Island]:
    """The small rules of connectivity on declared variables, with every link there. No two of them share a cell."""
    taken: set[int] = set()
    for family in (each for each in program.constraints if isinstance(each, f.Connected)):
        count = family.variables.shape[1] - len(family.edges)
        for row, member in zip(family.variables, family.members, strict=True) if 1 < count <= MOST_CELLS else ():
            cells, links = row[:count], row[count:]
            if len(set(cells) - taken) == count and cells.max() < program.declared and program.bounds[0, links].all():
                taken.update(cells)
                yield _Island(cells, family.edges, member)


class _Sizes:
    """`variables` has the size of each island, by its number, that a sum has been found to count."""

    def __init__(self, program: Program, islands: list[_Island]) -> None:
        self.variables: dict[int, int] = {}
        self._first, self._islands = program.size, islands
        self._island_of = np.full(program.size + 1, -1)  # the last entry is for the padding id, -1
        for number, island in enumerate(islands):
            self._island_of[island.cells] = number

    def used_in(self, family: Adding) -> Adding:
        """The family with an island's size in place of its cells, wherever a row weighs them all alike."""
        among = self._island_of[family.variables]
        rows, places = np.nonzero(among >= 0)
        terms = zip(
            rows.tolist(), among[rows, places].tolist(), family.coefficients[rows, places].tolist(), strict=True
        )
        whole = [term for term, count in Counter(terms).items() if count == len(self._islands[term[1]].cells)]
        variables, coefficients = family.variables.copy(), family.coefficients.copy()
        for row, number, weight in whole:
            size, is_kept = self.variables.setdefault(number, self._first + len(self.variables)), among[row] != number
            for array, first, padding in (variables, size, -1), (coefficients, weight, 0), (among, -1, -1):
                array[row] = [first, *array[row, is_kept], *[padding] * (np.count_nonzero(~is_kept) - 1)]
        return replace(family, variables=variables, coefficients=coefficients) if whole else family


@lru_cache(maxsize=1000)
def _shapes(count: int, edges: tuple[tuple[int, ...], ...]) -> Ints | None:
    """A row for each connected set of the cells, the empty one too: a flag for each cell, and then their number."""
    beside = [sum({1 << (one + other - cell) for one, other in edges if cell in (one, other)}) for cell in range(count)]
    found, level = [0], {1 << cell for cell in range(count)}
    while level:
        found += sorted(level)
        if len(found) > KEPT_CASES:
            return None
        level = {shape | 1 << cell for shape in level for cell in range(count) if beside[cell] & shape} - level
    flags = np.array(found)[:, None] >> np.arange(count) & 1
    return f.frozen(np.column_stack([flags, flags.sum(axis=1)]))
