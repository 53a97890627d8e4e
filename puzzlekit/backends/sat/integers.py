"""The literals that stand for a program's variables, made when first needed and tied to each other.

A narrow variable can be seen directly, with a literal for each x == v, or in order, with one for each x >= v. With two
values, both views are one flag. A wide variable has only the bits of x - low.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from puzzlekit.backends.sat import circuits
from puzzlekit.backends.sat.cardinality import at_most_one
from puzzlekit.backends.sat.cnf import FALSE, TRUE, VARIABLE_COST, Cnf
from puzzlekit.backends.sat.grouping import alike, runs_of
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.piece_rules import PieceSizes
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.program import Program

NARROW = 128
NARROW_SIZE = 16
"""The size of a piece may be as large as the board, but seldom is, so few of its values would be of use."""
SAFE = 2**60
"""Below this size, numbers are handled in arrays of 64 bits."""


class Integers:
    """Each array has a last entry for the padding id, -1, which acts as the constant 0."""

    def __init__(self, program: Program, cnf: Cnf) -> None:
        self.cnf, self.program = cnf, program
        low, high = np.concatenate([program.bounds, np.zeros((2, 1), np.int64)], axis=1)
        widest = np.full(len(low), NARROW)
        for family in program.constraints:
            if isinstance(family, families.AllDifferent):  # which is only strong on the direct view
                widest[family.variables] = np.maximum(widest[family.variables], 4 * family.variables.shape[1])
            elif isinstance(family, families.Global) and isinstance(family.node, PieceSizes):
                widest[family.variables] = np.minimum(widest[family.variables], NARROW_SIZE)
        self.wide = (high - low > widest) | (low <= -SAFE) | (high >= SAFE)
        cnf.expect(int(VARIABLE_COST * np.log2((high - low)[self.wide].astype(float) + 1).sum()))
        self.low = np.where(self.wide, 0, low).astype(np.int64)
        self.span = np.where(self.wide, 0, high - low).astype(np.int64)
        self._flags = np.where(self.span == 0, FALSE, 0).astype(np.int32)
        # Where each view starts in the pool, or 0 if it is not made yet. A view has a constant at each end.
        self.direct, self.order = np.zeros((2, len(low)), np.int64)
        self._pool, self._used = np.zeros(1024, np.int32), 1
        self._bits: dict[int, list[int]] = {}
        self._equal: dict[tuple[int, int], int] = {}
        gapped = np.array(list(program._gapped), np.int64)
        self._make_direct(gapped[~self.wide[gapped]])

    def flags(self, variables: Ints) -> Ints:
        """For variables of at most two values: whether each has the higher."""
        if not (flags := self._flags[variables]).all():
            new = _distinct(variables[flags == 0])
            self._flags[new] = self.cnf.fresh(len(new))
            return self._flags[variables]
        return flags

    def truths(self, variables: Ints) -> Ints:
        """For variables that are 0 or 1: whether each is 1."""
        return np.where(self.low[variables] > 0, TRUE, self.flags(variables))

    def equals(self, variables: Ints, values: Ints) -> Ints:
        """Whether each variable has each value. The two arrays are broadcast together."""
        self.cnf.expect(np.broadcast(variables, values).size)
        self._make_direct(variables[self.direct[variables] == 0])
        places = np.minimum(np.maximum(values - self.low[variables], -1), self.span[variables] + 1).astype(np.int64)
        literals: Ints = self._pool[self.direct[variables] + places + 1]
        if self.wide[variables].any():
            variables, values = np.broadcast_arrays(variables, values)
            wide = self.wide[variables]
            literals[wide] = list(map(self._wide_equals, variables[wide].tolist(), values[wide].tolist()))
        return literals

    def at_least(self, variables: Ints, values: Ints) -> Ints:
        """Whether each narrow variable is at least each value. The two arrays are broadcast together."""
        self.cnf.expect(np.broadcast(variables, values).size)
        for new, span in self._by_span(variables[self.order[variables] == 0]):
            self.set_order(
                new, self.flags(new)[:, None][:, :span] if span <= 1 else self._order_literals(len(new), span)
            )
        places = np.minimum(np.maximum(values - self.low[variables], 0), self.span[variables] + 1)
        return self._pool[self.order[variables] + places]

    def choices(self, variables: Ints) -> tuple[Ints, Ints, Ints]:
        """Each value that one of these narrow variables can take: its place in the list, the value and its literal."""
        self.cnf.expect(2 * int((self.span[variables] + 1).sum()))
        self._make_direct(variables[self.direct[variables] == 0])
        places, steps = runs_of(self.span[variables] + 1)
        literals = self._pool[self.direct[variables][places] + steps + 1]
        possible = literals != FALSE
        return places[possible], (self.low[variables][places] + steps)[possible], literals[possible]

    def bits(self, variable: int) -> list[int]:
        """The binary digits of a variable less its least value, lowest first."""
        if variable not in self._bits:
            self._bits[variable] = self._wide_bits(variable) if self.wide[variable] else self._narrow_bits(variable)
        return self._bits[variable]

    def ends(self, variable: int) -> list[int]:
        return [int(end) for end in self.program.bounds[:, variable]]

    def number(self, variable: int) -> circuits.Number:
        return circuits.Number.of_bits(self.bits(variable), self.ends(variable)[0])

    def set_flags(self, variables: Ints, literals: Ints) -> None:
        """Define new variables of two values."""
        self._flags[variables] = literals

    def set_order(self, variables: Ints, ordered: Ints) -> None:
        """Give narrow variables of one span their order view: whether each is at least low + 1, low + 2 and so on."""
        self.order[variables] = self._store(TRUE, ordered)
        if ordered.shape[1] == 1:
            self.set_flags(variables, ordered[:, 0])
        self._tie(variables[self.direct[variables] > 0], ordered.shape[1])

    def set_number(self, variable: int, number: circuits.Number) -> None:
        """Define a new variable as a number that lies within its bounds."""
        low, high = self.ends(variable)
        bits = circuits.bits_of(self.cnf, number - low, (high - low).bit_length())
        if self.wide[variable]:
            self._bits[variable] = bits
        elif bits:
            own, given = np.array([self.bits(variable), bits])
            self.cnf.add(np.append(own, -own), np.append(-given, given))

    def _make_direct(self, variables: Ints) -> None:
        for new, span in self._by_span(variables):
            if span <= 1:
                flags = self.flags(new)
                self.direct[new] = self._store(FALSE, np.column_stack([-flags, flags])[:, : span + 1])
                continue
            literals = self.cnf.fresh(len(new), span + 1)
            if gapped := self.program._gapped:
                for row, variable in enumerate(new.tolist()):
                    if variable in gapped:
                        literals[row, ~np.isin(self.low[variable] + np.arange(span + 1), gapped[variable])] = FALSE
            self.direct[new] = self._store(FALSE, literals)
            ordered = self.order[new] > 0
            self.cnf.add_any(literals)
            at_most_one(self.cnf, literals[~ordered], np.full(np.count_nonzero(~ordered), TRUE))
            self._tie(new[ordered], span)

    def _order_literals(self, count: int, span: int) -> Ints:
        ordered = self.cnf.fresh(count, span)
        self.cnf.add(ordered[:, :-1], -ordered[:, 1:])
        return ordered

    def _tie(self, variables: Ints, span: int) -> None:
        """x == v just when x >= v and not x >= v + 1."""
        if span > 1 and len(variables):
            equal = self._pool[self.direct[variables, None] + np.arange(1, span + 2)]
            ordered = self._pool[self.order[variables, None] + np.arange(span + 2)]
            self.cnf.add(-equal, ordered[:, :-1])
            self.cnf.add(-equal, -ordered[:, 1:])
            self.cnf.add(equal, -ordered[:, :-1], ordered[:, 1:])

    def _by_span(self, variables: Ints) -> Iterator[tuple[Ints, int]]:
        if variables.size:
            distinct = _distinct(variables)
            for rows in alike(self.span[distinct, None]):
                yield distinct[rows], int(self.span[distinct[rows[0]]])

    def _store(self, first: int, views: Ints) -> Ints:
        count, width = len(views), views.shape[1] + 2
        start, self._used = self._used, self._used + count * width
        if self._used > len(self._pool):
            self._pool = np.append(self._pool, np.zeros(self._used, np.int32))
        stored = self._pool[start : self._used].reshape(count, width)
        stored[:, 0], stored[:, 1:-1], stored[:, -1] = first, views, FALSE
        return np.arange(start, self._used, width)

    def _narrow_bits(self, variable: int) -> list[int]:
        span, alone = int(self.span[variable]), np.array([variable])
        if span <= 1:
            return list(self.flags(alone)[:span].tolist())
        _, values, literals = self.choices(alone)
        bits = self.cnf.fresh(span.bit_length())
        digits = (values[:, None] - self.low[variable]) >> np.arange(len(bits)) & 1
        self.cnf.add(-literals[:, None], np.where(digits, bits, -bits))
        self.cnf.add_any(np.where(digits.T, literals, FALSE), bits)
        self.cnf.add_any(np.where(digits.T, FALSE, literals), -bits)
        return list(bits.tolist())

    def _wide_bits(self, variable: int) -> list[int]:
        low, high = self.ends(variable)
        bits = [self.cnf.variable() for _ in range((high - low).bit_length())]
        for clause in circuits.not_above(bits, high - low):
            self.cnf.clause(*clause)
        if values := self.program._gapped.get(variable):
            self._forbid_gaps(values, low, bits, [])
        return bits

    def _forbid_gaps(self, values: Sequence[int], start: int, bits: list[int], elsewhere: list[int]) -> None:
        """Of the numbers from `start` that `bits` spell, allow only `values`, unless one of `elsewhere` holds."""
        count = bisect_left(values, start + (1 << len(bits))) - bisect_left(values, start)
        if not count:
            self.cnf.clause(*elsewhere)
        elif count < 1 << len(bits):
            *lower, top = bits
            self._forbid_gaps(values, start, lower, [*elsewhere, top])
            self._forbid_gaps(values, start + (1 << len(lower)), lower, [*elsewhere, -top])

    def _wide_equals(self, variable: int, value: int) -> int:
        if (variable, value) not in self._equal:
            low, high = self.ends(variable)
            spelt = [bit if (value - low) >> place & 1 else -bit for place, bit in enumerate(self.bits(variable))]
            self._equal[variable, value] = circuits.all_of(self.cnf, spelt) if low <= value <= high else FALSE
        return self._equal[variable, value]


def _distinct(variables: Ints) -> Ints:
    """As `np.unique`, which hashes, and on arrays like these is many times slower than a sort."""
    ordered = np.sort(variables, axis=None)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
