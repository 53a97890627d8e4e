"""A program loaded into the propagation engine: its constraints described in plain terms, new stores, and search."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import clip
from puzzlekit.backends.backtracking.fixpoint import PIECE_KINDS
from puzzlekit.backends.backtracking.runs import PropagatingRun, givens_row
from puzzlekit.backends.base import Job
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.program import Program

from . import cycles, operations

Kind: TypeAlias = Literal["linear", "all-different", "table", "automaton", "connected", "cycles", "pieces", "other"]
"""A linear constraint bounds or fixes a weighted sum."""

_KINDS: dict[int, Kind] = {
    at.AT_MOST: "linear",
    at.EQUAL: "linear",
    at.DIFFERENT: "all-different",
    at.TABLE: "table",
    at.AUTOMATON: "automaton",
    at.CONNECTED: "connected",
    **dict.fromkeys((cycles.ONE_CYCLE, cycles.CYCLE_OR_NONE, cycles.NO_CYCLE), "cycles"),
    **dict.fromkeys(PIECE_KINDS, "pieces"),
}


@dataclass(frozen=True, eq=False)
class Constraint:
    """One constraint of a loaded program. `handle` stands for it in `operations`."""

    handle: int
    kind: Kind
    member: int
    """The rule member that it comes from. It is negative if the constraint only defines a variable."""
    terms: Mapping[int, int]
    """The number that goes with each variable: its weight in a sum, or its offset in an all-different."""
    scope: frozenset[int]
    """The variables of its terms, and the one that it defines."""


class Engine:
    """Nothing in it changes once it is loaded, so any number of stores and searches can share it.

    A member in `cycle_kinds` is written as connectivity, but is propagated as that kind of `cycles`. An engine that has
    any cannot search.
    """

    def __init__(
        self, program: Program, deadline: Deadline = NEVER, cycle_kinds: Mapping[int, int] | None = None
    ) -> None:
        self._network = network = Backtracking(program, deadline).network
        for member, kind in (cycle_kinds or {}).items():
            rows = (network.records[:, at.MEMBER] == member) & (network.records[:, at.KIND] == at.CONNECTED)
            network.records[rows, at.KIND] = network.start[network.propagators[rows] + at.KIND] = kind
        self._start, self._declared = network.start.data, program.declared
        self._constraints: dict[int, Constraint] = {}
        self._cases: dict[int, Ints] = {}
        self._wholes: dict[int, frozenset[int]] = {}
        self._groups: dict[int, tuple[Constraint, ...]] = {}
        self.program = network.program
        """The program as it was fitted to the engine, which may have added variables."""
        self.constraint_count, self.term_count = len(network.records), network.terms
        self.has_pieces = network.has_pieces
        self.most_changes = network.level_room // at.CHANGE
        """A bound on the number of changes between one checkpoint and the next."""
        variables = np.arange(self.program.size)
        self.wide = frozenset(variables[network.start[_address(variables) + at.BITS] == at.WIDE].tolist())
        """The variables that start with too many values to list."""

    def new_store(self, off: Collection[int] = ()) -> Ints:
        """A position with every constraint waiting to run, except that the rule members in `off` are ignored.

        It has room for four nested checkpoints. Pass it to `operations.begin` first.
        """
        start = self._network.without(off)
        memory = np.empty(self._network.trail + 4 * self._network.level_room + 8 * at.CHANGE, np.int64)
        memory[: len(start)] = start
        return memory

    def still_open(self, memory: Ints, variables: Ints) -> Ints:
        """Those of the variables that are not fixed in a store."""
        bits = memory[_address(variables) + at.BITS]
        found: Ints = variables[bits & bits - 1 != 0]
        return found

    def bases(self, variables: Ints) -> Ints:
        """The value that bit 0 stands for in each of these variables, none of which may be wide."""
        found: Ints = self._network.start[_address(variables) + at.LOW]
        return found

    def bitsets(self, memory: Ints, variables: Ints) -> Ints:
        """What `operations.candidates` gives for each of the variables, without the bases."""
        found: Ints = memory[_address(variables) + at.BITS]
        return found

    def constraint(self, handle: int) -> Constraint:
        if handle not in self._constraints:
            start = self._start
            places = range(start[handle + at.FIRST], start[handle + at.STOP], at.TERM)
            terms = {_variable(start[term]): start[term + at.NUMBER] for term in places}
            # A constraint that defines nothing has the constant 1 as its result, which follows the last variable.
            scope = frozenset([*terms, _variable(start[handle + at.RESULT])]) - {self.program.size}
            if (whole := self._network.wholes.get(start[handle + at.DATA])) is not None:
                scope = self._wholes.setdefault(start[handle + at.DATA], frozenset(whole.tolist()))
            kind = _KINDS.get(start[handle + at.KIND], "other")
            self._constraints[handle] = Constraint(handle, kind, start[handle + at.MEMBER], terms, scope)
        return self._constraints[handle]

    def table(self, constraint: Constraint) -> tuple[tuple[int, ...], Ints]:
        """The variables of a table, in order, and the cases that it allows. Tables that are alike share those."""
        start, handle = self._network.start, constraint.handle
        variables = tuple(map(_variable, start[start[handle + at.FIRST] : start[handle + at.STOP] : at.TERM].tolist()))
        count = int(start[handle + at.CONSTANT])
        if (first := int(start[start[handle + at.DATA]]) if count else -len(variables)) not in self._cases:
            self._cases[first] = start[first : first + count * len(variables)].reshape(count, len(variables))
        return variables, self._cases[first]

    @cached_property
    def handles(self) -> list[int]:
        """All the constraints: first one for each of the program's definitions, in order."""
        return list(self._network.propagators.tolist())

    @cached_property
    def starting(self) -> list[int]:
        """The constraints that are waiting in a new store. The others only strike placed values."""
        return list(self._network.propagators[self._network.records[:, at.QUEUED] != 0].tolist())

    def groups(self, variable: int) -> tuple[Constraint, ...]:
        """The all-different constraints that a variable is in, in the order in which `operations` numbers them."""
        if variable not in self._groups:
            numbers = range(operations.group_count(self._start, variable))
            handles = (operations.group_constraint(self._start, variable, group) for group in numbers)
            self._groups[variable] = tuple(map(self.constraint, handles))
        return self._groups[variable]

    def members(self, kind: Kind | None = None) -> list[int]:
        """The rule members that have a constraint of this kind, or of any, in order."""
        records = self._network.records
        if kind:
            records = records[np.isin(records[:, at.KIND], [code for code in _KINDS if _KINDS[code] == kind])]
        return sorted(member for member in set(records[:, at.MEMBER].tolist()) if member >= 0)

    def solutions(
        self,
        givens: Mapping[int, int],
        wanted: int,
        steps: int,
        deadline: Deadline,
        off: Collection[int] = (),
        unlike: tuple[int, int] | None = None,
    ) -> Iterator[Ints]:
        """Search for up to `wanted` solutions, each as the values of the declared variables.

        `unlike` is a variable and a value that it must not have. `OutOfSteps` is raised if the steps run out.
        """
        network, start = self._network, self._network.without(off)
        # A wide domain cannot lose a value from its middle, so the two sides of the value are searched in turn.
        sides = [(-at.HUGE, unlike[1] - 1), (unlike[1] + 1, at.HUGE)] if unlike else [None]
        for side in sides:
            run = PropagatingRun(network, start, givens_row(network, givens), at.LIST, wanted)
            if unlike and side:
                clip(run.store, at.REGISTERS + unlike[0] * at.VARIABLE, *side)
            for batch in run.batches(Job(deadline=deadline, steps=steps)):
                yield from batch[:, : self._declared]  # without the helpers of decompositions
                if not (wanted := wanted - len(batch)):
                    return


def _address(variables: Ints) -> Ints:
    addresses: Ints = at.REGISTERS + variables * at.VARIABLE
    return addresses


def _variable(address: int) -> int:
    return (address - at.REGISTERS) // at.VARIABLE
