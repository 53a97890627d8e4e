"""The houses of a puzzle, which are the groups of cells that must all differ, as its rules declare them.

A cell is an answer variable, and has that variable's number. A digit is a value less the least value of any cell.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, permutations

import numpy as np

from puzzlekit.model.constraints.distinct_sum import DistinctSumMachine
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

from .bit_sets import members, set_of
from .cliques import maximal_cliques

MOST_CELLS, MOST_DIGITS = 4096, 62
"""Past these, bit sets are slow and the patterns are not ones that a player would look for."""


@dataclass(frozen=True, eq=False)
class House:
    cells: int
    rules: tuple[int, ...]
    """The rule members that make its cells differ. There are several if it was put together from pairs."""
    digits: int
    """All that its cells can take."""

    @cached_property
    def is_full(self) -> bool:
        """Whether it has no digit to spare, and so must hold each one, as a row of a sudoku must."""
        return self.digits.bit_count() == self.cells.bit_count()

    @cached_property
    def listed(self) -> tuple[int, ...]:
        return members(self.cells)


class Layout:
    """The houses of a program when the rule members in `off` are ignored."""

    def __init__(self, program: Program, off: Collection[int] = ()) -> None:
        self.program = program
        groups = [(cells, rule) for cells, rule in differing_groups(program) if rule not in off]
        low, high = program.bounds[:, :MOST_CELLS].tolist()
        self.base: int = min((low[cell] for cells, _ in groups for cell in cells), default=0)
        groups = [each for each in groups if max(map(high.__getitem__, each[0])) - self.base < MOST_DIGITS]
        self.cells = sorted({cell for cells, _ in groups for cell in cells})
        self.variables = np.array(self.cells, np.int64)
        self.all_cells = set_of(self.cells)
        self.width = max(self.cells, default=-1) + 1
        self.limits: dict[int, list[int]] = {}
        """For a cell, the rule members on it alone that take away some of its declared digits."""
        self.domains = self._domains(off)
        self.span = max(self.domains, default=0).bit_length()
        self.peers = [0] * self.width
        """For each cell, those that must differ from it."""
        self.houses_of: list[list[House]] = [[] for _ in range(self.width)]
        stated: dict[int, House] = {}
        for cells, rule in groups:
            if (bits := set_of(cells)) not in stated:
                stated[bits] = self._house(cells, (rule,))
        for house in stated.values():
            for cell in house.listed:
                self.peers[cell] |= house.cells ^ 1 << cell
                self.houses_of[cell].append(house)
        cliques = list(self._cliques(stated))
        for house in cliques:
            for cell in house.listed:
                self.houses_of[cell].append(house)
        for houses in self.houses_of:
            houses.sort(key=lambda house: (not house.is_full, len(house.rules) > 1 and not house.is_full))
        self.houses = [each for each in (*stated.values(), *cliques) if each.is_full or len(each.listed) > 2]
        self.full = [house for house in self.houses if house.is_full]
        self.seeing = lru_cache(maxsize=2**12)(self._seeing)
        self.rules = frozenset(rule for _, rule in groups).union(*self.limits.values())
        """The rule members that it was read from."""

    def _seeing(self, cells: int) -> int:
        """The cells that must differ from every one of these."""
        common = -1
        while cells:
            lowest = cells & -cells
            common &= self.peers[lowest.bit_length() - 1]
            cells ^= lowest
        return common

    def holding(self, cells: int) -> House | None:
        """A house that has all of these cells, and a full one if there is any."""
        return next((each for each in self.houses_of[cells.bit_length() - 1] if not cells & ~each.cells), None)

    def between(self, one: int, other: int) -> House:
        """A house that makes two peers differ."""
        return next(house for house in self.houses_of[one] if house.cells >> other & 1)

    @cached_property
    def has_overlap(self) -> bool:
        """Whether any cell is in two houses. The letters of an alphametic are in just one."""
        return any(houses[1:] for houses in self.houses_of)

    @cached_property
    def layers(self) -> list[list[House]]:
        """The full houses, in families whose houses share no cell: the rows, the columns, the boxes."""
        layers: list[tuple[object, list[House]]] = []
        for house in self.full:
            way = self._direction(house)
            fitting = (each for its, each in layers if its == way and not any(house.cells & h.cells for h in each))
            if (layer := next(fitting, None)) is None:
                layers.append((way, [house]))
            else:
                layer.append(house)
        return [layer for _, layer in layers]

    @cached_property
    def crossings(self) -> list[tuple[list[House], list[House]]]:
        """The pairs of layers, in both orders, whose houses meet in single cells as rows and columns do."""
        return [
            (first, second)
            for first, second in permutations([layer for layer in self.layers if layer[1:]], 2)
            if all((one.cells & other.cells).bit_count() <= 1 for one in first for other in second)
        ]

    def _direction(self, house: House) -> tuple[bool, ...]:
        """For each axis of the array, whether the house keeps to one index on it."""
        block = next(block for block in self.program._blocks if house.listed[0] < block.stop)
        if house.listed[-1] >= block.stop:
            return ()
        index = np.unravel_index(np.array(house.listed) - block.start, block.shape)
        return tuple(len(set(axis.tolist())) == 1 for axis in index)

    def _domains(self, off: Collection[int]) -> list[int]:
        """The digits of each cell, after the rules that speak of that cell alone."""
        domains = [0] * self.width
        for cell in self.cells:
            domains[cell] = _digits_of(self.program.values(cell), self.base)
        for family in self.program.constraints:
            if not isinstance(family, f.Linear | f.Table):
                continue
            for row in ((family.variables >= 0).sum(axis=1) == 1).nonzero()[0].tolist():
                (cell,), rule = family.inputs(row), int(family.members[row])
                if cell < self.width and domains[cell] and rule not in off:
                    holds = family.function(row)
                    kept = set_of(digit for digit in members(domains[cell]) if holds([digit + self.base]))
                    if kept.bit_count() > 1 and kept != domains[cell]:
                        domains[cell] = kept
                        self.limits.setdefault(cell, []).append(rule)
        return domains

    def _house(self, cells: Sequence[int], rules: tuple[int, ...]) -> House:
        digits = 0
        for cell in cells:
            digits |= self.domains[cell]
        return House(set_of(cells), rules, digits)

    def _cliques(self, stated: dict[int, House]) -> Iterator[House]:
        """The houses that no one rule states. One that needs larger groups too is only worth having if it is full."""
        twos = (house for cells, house in stated.items() if cells.bit_count() == 2 and self._seeing(cells))
        if all(
            any(not two.cells & ~other.cells for other in self.houses_of[two.listed[0]] if other is not two)
            for two in twos
        ):
            return  # every two cells that differ, and have a peer in common, are in a stated house already
        for clique in maximal_cliques(self.peers):
            if clique not in stated:
                pairs = list(combinations(cells := members(clique), 2))
                parts = [stated.get(1 << one | 1 << other) or self.between(one, other) for one, other in pairs]
                house = self._house(cells, tuple(dict.fromkeys(part.rules[0] for part in parts)))
                if house.is_full or all(len(part.listed) == 2 for part in parts):
                    yield house


@lru_cache(maxsize=256)
def _digits_of(values: Sequence[int], base: int) -> int:
    return set_of(value - base for value in values)


def differing_groups(program: Program) -> Iterator[tuple[list[int], int]]:
    """The answers that each rule member keeps apart, with that member."""
    answers = set(program.answers[program.answers < MOST_CELLS].tolist())
    for family in program.constraints:
        if isinstance(family, f.AllDifferent):
            rows = (family.offsets == family.offsets[:, :1]).all(axis=1).nonzero()[0].tolist()
        elif isinstance(family, f.Automaton) and isinstance(family.machine, DistinctSumMachine):
            rows = list(range(len(family)))
        else:
            continue
        for row in rows:
            cells = family.inputs(row)
            if 1 < len(cells) == len(answers.intersection(cells)):
                yield cells, int(family.members[row])
