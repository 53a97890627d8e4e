"""The cages of a puzzle, which are its rules on a few cells of houses: a sum, a table, a predicate or an automaton."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.model.constraints import automaton
from puzzlekit.model.constraints.distinct_sum import DistinctSumMachine
from puzzlekit.model.lowering import families as f

from .bit_sets import set_of
from .fillings import Fillings, Machine, Outline, outline
from .layout import Layout
from .pencil_marks import PencilMarks

LARGEST_CAGE = 12


class Sum(NamedTuple):
    """Σ sign × digit = total, where each sign is 1 or -1 and each digit is under `span`."""

    signs: tuple[int, ...]
    total: int
    span: int

    def after(self, state: Any, place: int, digit: int) -> int | None:
        reached: int = state + self.signs[place] * digit
        rest = self.signs[place + 1 :]
        least, most = -rest.count(-1) * (self.span - 1), rest.count(1) * (self.span - 1)
        return reached if least <= self.total - reached <= most else None


@dataclass(frozen=True)
class _Table:
    """A state is a node of the trie of the rows. Equal tables share what is known of them, even between puzzles."""

    rows: bytes
    length: int

    @cached_property
    def _trie(self) -> dict[tuple[int, int], int]:
        trie: dict[tuple[int, int], int] = {}
        for row in np.frombuffer(self.rows, np.int64).reshape(-1, self.length).tolist():
            node = 0
            for digit in row:
                node = trie.setdefault((node, digit), len(trie) + 1)
        return trie

    def after(self, state: Any, place: int, digit: int) -> int | None:
        return self._trie.get((state, digit))


@dataclass(frozen=True, eq=False)
class _Predicate:
    """A state is the values so far."""

    holds: Callable[..., bool]
    length: int
    base: int

    def after(self, state: Any, place: int, digit: int) -> tuple[int, ...] | None:
        values = (*(state or ()), digit + self.base)
        return values if len(values) < self.length or self.holds(*values) else None


@dataclass(frozen=True, eq=False)
class _Automaton:
    machine: automaton.Machine
    length: int
    base: int

    @cached_property
    def _moves(self) -> list[dict[int, int]]:
        digits = [symbol - self.base for symbol in self.machine.symbols]
        rows = (zip(digits, row, strict=True) for row in self.machine.following.tolist())
        return [{digit: state for digit, state in row if state >= 0} for row in rows]

    def after(self, state: Any, place: int, digit: int) -> int | None:
        following = self._moves[state].get(digit)
        return following if following is None or place < self.length - 1 or self.machine.accepting[following] else None


@dataclass(frozen=True, eq=False)
class Cage:
    layout: Layout
    listed: tuple[int, ...]
    """Its cells, in the order in which the machine reads them."""
    machine: Machine
    rule: int = -1
    total: int | None = None
    """What its values add up to, if that is the same in every way to fill it."""
    is_propagated: bool = False
    """Whether propagating its rule alone already keeps its peers apart."""

    @cached_property
    def cells(self) -> int:
        return set_of(self.listed)

    @cached_property
    def peers(self) -> tuple[int, ...]:
        """For each of its cells, the places in `listed` of those that must differ from it."""
        return tuple(self._places(self.layout.peers[cell]) for cell in self.listed)

    @cached_property
    def parts(self) -> tuple[int, ...]:
        """The whole cage, and its overlap with each house that it crosses, as sets of places in `listed`."""
        overlaps = (self._places(house.cells) for cell in self.listed for house in self.layout.houses_of[cell])
        whole = self._places(self.cells)
        if all(peers | 1 << place == whole for place, peers in enumerate(self.peers)):
            return (whole,)
        return tuple(dict.fromkeys([whole, *(each for each in overlaps if each.bit_count() > 1)]))

    @property
    def is_line(self) -> bool:
        """Whether it is a clue that is read along a line of cells, as in Skyscrapers."""
        return isinstance(self.machine, _Automaton)

    def outline(self, marks: PencilMarks) -> Outline | None:
        return outline(self.machine, tuple(map(marks.digits.__getitem__, self.listed)), self.peers, self.parts)

    def fillings(self, digits: Sequence[int]) -> Fillings:
        """Given the candidates of every cell of the board."""
        return Fillings(self.machine, [digits[cell] for cell in self.listed], self.peers)

    def _places(self, cells: int) -> int:
        return set_of(place for place, cell in enumerate(self.listed) if cells >> cell & 1)


def sum_of(layout: Layout, signs: Sequence[int], total: int) -> Sum:
    """The machine for Σ sign × value = total."""
    return Sum(tuple(signs), total - layout.base * sum(signs), layout.span)


def cages_in(layout: Layout) -> Iterator[Cage]:
    """There are none among the digits of a written sum, say, whose own rules give better reasons than a list would."""
    for family in layout.program.constraints if layout.has_overlap else ():
        is_equation = isinstance(family, f.Linear) and family.relation == "=="
        if isinstance(family, f.Constraint) and (
            is_equation or isinstance(family, f.Table | f.Predicate | f.Automaton)
        ):
            for row in range(len(family)):
                cells = family.inputs(row)
                if 1 < len(cells) == (set_of(cells) & layout.all_cells).bit_count() <= LARGEST_CAGE:
                    yield from _cage(layout, family, row, tuple(cells))


def _cage(layout: Layout, family: f.Constraint, row: int, cells: tuple[int, ...]) -> Iterator[Cage]:
    rule = int(family.members[row])
    if isinstance(family, f.Linear):
        weights = family.coefficients[row, : len(cells)].tolist()
        if set(weights) <= {1, -1}:
            signs, total = [weight * weights[0] for weight in weights], weights[0] * int(family.bounds[row])
            yield Cage(layout, cells, sum_of(layout, signs, total), rule, None if -1 in signs else total)
    elif isinstance(family, f.Table):
        rows, totals = family.allowed, list(set(family.allowed.sum(axis=1).tolist()))
        peers = [(i, j) for (i, one), (j, other) in combinations(enumerate(cells), 2) if layout.peers[one] >> other & 1]
        keeps_apart = not any((rows[:, i] == rows[:, j]).any() for i, j in peers)
        yield Cage(
            layout,
            cells,
            _Table((rows - layout.base).astype(np.int64).tobytes(), len(cells)),
            rule,
            totals[0] if len(totals) == 1 else None,
            keeps_apart,
        )
    elif isinstance(family, f.Predicate):
        yield Cage(layout, cells, _Predicate(family.holds, len(cells), layout.base), rule)
    elif isinstance(family, f.Automaton) and isinstance(machine := family.machine, DistinctSumMachine):
        yield Cage(layout, cells, sum_of(layout, [1] * len(cells), machine.total), rule, machine.total, True)
    elif isinstance(family, f.Automaton):
        yield Cage(layout, cells, _Automaton(family.machine, len(cells), layout.base), rule)
