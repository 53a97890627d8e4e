"""Lay a program out as the store that every job starts from."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program
from puzzlekit.model.lowering.semantics import Function

from . import layout as at
from .encoding import Encoding, address
from .fixpoint import PIECE_KINDS
from .hall_sets import LARGEST_GROUP
from .piece_encoding import with_walks
from .strengthening import Chain

HOLES_EACH = 2048
"""The widest domain that keeps a list of holes, which it does only for an all-different or a size."""
HOLES_IN_ALL = 2**22


class Network:
    """A program's variables and propagators, all of them queued. Jobs copy `start` and never change it.

    Without `propagating`, the structured constraints are only ever tested, and Python does that.
    """

    def __init__(self, program: Program, propagating: bool = True) -> None:
        self.program = program
        self.declared = program.declared
        self._low, self._high = np.concatenate([program.bounds, [[1], [1]]], axis=1).astype(np.int64)
        self._registers = np.zeros(at.REGISTERS, np.int64)
        self._fields = self._domains()
        families = f.with_rows([*program.definitions, *program.constraints], "the backtracking backend")
        if propagating:
            families = [*with_walks(families, program.bounds), *self._implied()]
        asks_python = (f.Predicate,) if propagating else (f.Predicate, f.Table, f.Automaton, f.Connected, f.Loop)
        self._code = code = Encoding(families, program.size, asks_python)
        self.propagators = code.first + at.PROPAGATOR * np.arange(len(code.records))
        self.records, self.terms = code.records, len(code.variables)
        self.wholes = code.wholes
        self._owners = np.arange(len(code.records)).repeat(code.lengths)
        self._functions: dict[int, Function] = {}
        self._place_terms()
        if propagating:
            self._aim()
            self._schedule(self._watch())
        self._lay_out()

    def ask(self, p: int, values: list[int]) -> bool:
        """Whether a predicate holds."""
        if p not in self._functions:
            family, row = self._code.questions[p]
            self._functions[p] = family.function(row)
        return bool(self._functions[p](values))

    def without(self, members: Collection[int]) -> Ints:
        """The start of a job that ignores these rule members."""
        if not len(members):
            return self.start
        start = self.start.copy()
        start[self.propagators[np.isin(self.records[:, at.MEMBER], list(members))] + at.ASLEEP] = 1
        return start

    def latest(self, times: Ints) -> Ints:
        """For each propagator, the greatest of `times` over the variables of its terms."""
        latest = np.zeros(len(self.records), np.int64)
        np.maximum.at(latest, self._owners, times[self._code.variables])
        return latest

    @cached_property
    def is_answer(self) -> Flags:
        flags = np.zeros(self.declared, bool)
        flags[self.program.answers] = True
        return flags

    @cached_property
    def has_pieces(self) -> bool:
        """Whether it has a propagator that the lean form of a kernel leaves out."""
        kinds = self.records[:, at.KIND]
        return any((kinds == kind).any() for kind in PIECE_KINDS)

    def _domains(self) -> Ints:
        low, high = self._low, self._high
        fields = np.zeros((len(low), at.VARIABLE), np.int64).T
        # Small values are counted from 0, so that a Boolean has the same bits whatever its bounds.
        fields[at.LOW] = origin = np.where((low >= 0) & (high < at.WORD), 0, low)
        fields[at.HIGH] = high
        top = np.minimum(high - origin, at.WORD)
        fields[at.BITS] = np.where(top < at.WORD, (1 << top) - 1 + (1 << top) - ((1 << low - origin) - 1), at.WIDE)
        for variable, values in self.program._gapped.items():
            if fields[at.BITS, variable] != at.WIDE:
                first = int(origin[variable])
                fields[at.BITS, variable] = sum(1 << value - first for value in values)
        fields[at.DOWNWARD] = fields[at.BITS] == at.EITHER
        fields[at.RANK, : self.declared] = ~self.is_answer
        for family in self.program.constraints:
            if isinstance(family, Chain):  # its bounds are tight only if its marks are placed in order
                marks = family.variables[0, ::2]
                marks = marks[np.isin(marks, self.program.answers)]
                fields[at.RANK, marks] = np.arange(-len(marks), 0)
        return fields

    def _implied(self) -> list[f.Family]:
        """A table for each wide domain with gaps, and last of all the bound on the cost."""
        families: list[f.Family] = [
            f.Table(np.array([[variable]]), np.array([at.NO_MEMBER]), np.array(values)[:, None])
            for variable, values in self.program._gapped.items()
            if self._fields[at.BITS, variable] == at.WIDE
        ]
        if objective := self.program.objective:
            terms, nobody = np.asarray(objective.variables)[None], np.array([at.NO_MEMBER])
            families.append(f.Linear(terms, nobody, objective.weights[None], "<=", np.array([0])))
        return families

    def _place_terms(self) -> None:
        code, field = self._code, self.records.T
        terms = code.append(np.stack([address(code.variables), code.numbers], axis=1))
        field[at.STOP] = terms + at.TERM * code.lengths.cumsum()
        field[at.FIRST] = field[at.STOP] - at.TERM * code.lengths
        self._differing = mine = np.flatnonzero(field[at.KIND][self._owners] == at.DIFFERENT)
        pairs = np.stack([self.propagators[self._owners[mine]], terms + at.TERM * mine], axis=1)
        self._fields[at.RIVALS] = self._by_variable(code.variables[mine], pairs)

    def _by_variable(self, variables: Ints, items: Ints) -> Ints:
        """Store a list for each variable, and return where each starts."""
        counts = np.bincount(variables, minlength=len(self._low))
        first = self._code.append(items[variables.argsort(kind="stable")])
        starts: Ints = first + (counts.cumsum() - counts) * items.shape[1]
        return starts

    def _aim(self) -> None:
        if objective := self.program.objective:
            self._registers[at.OBJECTIVE] = self.propagators[-1]
            self.records[-1, at.ASLEEP] = 1
            self._fields[at.DOWNWARD, objective.variables] = objective.weights < 0

    def _watch(self) -> Flags:
        """Say what wakes each propagator, and return which of them ever run."""
        code, field = self._code, self.records.T
        runs: Flags = field[at.KIND] != at.DIFFERENT
        self._keep_holes()
        if len(self._differing):
            runs[self._crowded()] = True
        open_ = self._low != self._high
        watched = runs[self._owners] & open_[code.variables]
        defining = np.flatnonzero((field[at.MEMBER] == at.DEFINITION) & (field[at.KIND] != at.SUM))
        variables = np.concatenate(
            [code.variables[watched], (field[at.RESULT, defining] - at.REGISTERS) // at.VARIABLE]
        )
        owners = np.concatenate([self._owners[watched], defining])
        self._fields[at.WATCHERS] = self._by_variable(variables, self.propagators[owners, None])
        self._fields[at.WEIGHT] = 1 + np.bincount(code.variables, minlength=len(open_))
        field[at.IDEMPOTENT] = (field[at.KIND] >= at.TABLE) & (field[at.KIND] <= at.PREDICATE)
        if field[at.IDEMPOTENT].any():  # which holds only if no variable occurs twice
            pairs = np.sort(owners * len(open_) + variables)
            field[at.IDEMPOTENT, pairs[1:][pairs[1:] == pairs[:-1]] // len(open_)] = 0
        return runs

    def _keep_holes(self) -> None:
        is_size = self.records[self._owners, at.KIND] == at.PIECE_SIZE
        variables = np.append(self._code.variables[self._differing], self._code.variables[is_size])
        variables = variables[self._fields[at.BITS, variables] == at.WIDE]
        if len(variables):
            variables = np.unique(variables[self._high[variables] - self._low[variables] < HOLES_EACH])
            sizes = self._high[variables] - self._low[variables] + 1
            if sizes.sum() <= HOLES_IN_ALL:
                first = self._code.append(np.zeros(sizes.sum(), np.int64))
                self._fields[at.SIZE, variables] = sizes
                self._fields[at.HOLES, variables] = first + sizes.cumsum() - sizes - self._low[variables]

    def _crowded(self) -> Ints:
        """The all-differents with so few values to spare that hidden singles are worth looking for."""
        variables, offsets = self._code.variables[self._differing], self._code.numbers[self._differing]
        rows = np.flatnonzero((self.records[:, at.KIND] == at.DIFFERENT) & (self._code.lengths > 0))
        lengths = self._code.lengths[rows]
        starts, origins = lengths.cumsum() - lengths, self._fields[at.LOW, variables] + offsets
        self.records[rows, at.CONSTANT] = origin = np.minimum.reduceat(origins, starts)
        fits = np.maximum.reduceat(self._high[variables] + offsets, starts) - origin < at.WORD
        values = np.bitwise_or.reduceat(self._fields[at.BITS, variables] << origins - origin.repeat(lengths), starts)
        crowded: Ints = rows[fits & (np.bitwise_count(values) < lengths * 3 // 2)]
        return crowded

    def _schedule(self, runs: Flags) -> None:
        field = self.records.T
        is_slow = (field[at.KIND] >= at.TABLE) & (field[at.KIND] != at.DIFFERENCE)
        field[at.QUEUE] = np.where(is_slow, at.SLOW_QUEUE, at.QUICK_QUEUE)
        field[at.QUEUED] = runs
        for queue in (at.QUICK_QUEUE, at.SLOW_QUEUE):
            if len(rows := np.flatnonzero(runs & (field[at.QUEUE] == queue))):
                field[at.NEXT, rows[:-1]] = self.propagators[rows[1:]]
                self._registers[queue : queue + 2] = self.propagators[rows[0]], self.propagators[rows[-1]]

    def _lay_out(self) -> None:
        code, fields, registers = self._code, self._fields, self._registers
        fixed = code.variables[self._differing]
        fixed = np.unique(fixed[self._low[fixed] == self._high[fixed]])
        is_group = (self.records[:, at.KIND] == at.DIFFERENT) & (code.lengths > 2) & (code.lengths <= LARGEST_GROUP)
        registers[at.GROUPS] = code.append(self.propagators[is_group])
        registers[at.PRESET] = code.append(address(fixed))
        registers[at.OPEN] = code.append(address(np.arange(self.declared)))
        registers[at.LAST_VARIABLE] = code.first - at.VARIABLE
        registers[at.OPEN_STOP] = registers[at.SCRATCH] = code.end
        registers[at.FRAMES] = registers[at.FRAME_TOP] = code.end + code.scratch
        wide = int((fields[at.BITS] == at.WIDE).sum())
        trail = code.end + code.scratch + at.FRAME * (self.declared + 64 * wide)
        registers[at.TRAIL_TOP] = registers[at.TRAIL_SEEN] = registers[at.LEVEL_START] = trail
        registers[at.STARTED], registers[at.RUNNING] = -1, at.BY_SEARCH
        losses = np.minimum(self._high - self._low, at.WORD).sum() + fields[at.SIZE].sum()
        self.level_room = at.CHANGE * int(losses + code.cases + len(code.records) + 9 * wide + len(fixed) + 1)
        """The most that the trail can grow by in one level."""
        self.trail = trail
        self.start = np.concatenate([registers, fields.T.ravel(), self.records.ravel(), *code.data], dtype=np.int64)
