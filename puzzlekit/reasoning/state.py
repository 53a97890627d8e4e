"""A program prepared for reasoning (`Reasoner`), and one position that is being reasoned about (`State`)."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.engine import Constraint, Engine, operations
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.fitting import pruned
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model

from . import probing_layout as on
from .loops import with_paths
from .normal_form import with_pairs_as_groups
from .probing_kernel import run_task
from .propagation_rounds import go_back, is_settled
from .tabulating import Tabulator
from .whole_rules import whole_rules, with_tables

PLAIN_SLICE, COMPILED_SLICE = 20_000, 4_000_000
"""Ticks between two returns to Python."""
PLAIN_SECONDS_PER_TERM = 2e-5
PROBE_SHARE = 0.05
"""About what share of the program's terms the probes of one variable read."""


class Reasoner:
    """What all positions of one model share, whatever their givens.

    `program` has the rules as they were stated. The `engine` has them as a player applies them: see `whole_rules` and
    `loops`.
    """

    def __init__(self, model: Model, deadline: Deadline = NEVER) -> None:
        if model._size > limits.GENERAL_VARIABLES:
            raise InputError(f"that is past the limit: reasoning takes at most {limits.GENERAL_VARIABLES:,} variables")
        self.model = model._with_givens({})
        self.model._cache = {}  # which holds the reasoner
        self.program = program = replace(with_pairs_as_groups(lower(model)), objective=None)
        pieces = [range(block.start, block.stop) for block in model._blocks if block.name in model._meanings]
        self.pieces = frozenset(chain.from_iterable(pieces))
        """The helpers that stand for placements. A player thinks about those as about answers."""
        self.tabulator = Tabulator(program, self.pieces)
        self.tables = whole_rules(program, model._rules, self.tabulator, deadline)
        restated, kinds = with_paths(with_tables(program, self.tables.values()), self.tables.values())
        self._is_restated = bool(self.tables or kinds)
        self.engine = Engine(pruned(restated) if self._is_restated else program, deadline, kinds)
        self.cache: dict[type, Any] = {}
        """What other modules work out once for the program, by their class."""
        self.answers = frozenset(program.answers.tolist())
        sizes = np.minimum(np.diff(program.bounds[:, program.answers], axis=0), operations.LISTED_VALUES) + 1
        self.two_valued = bool(sizes.max(initial=0) <= 2)
        self.first_workspace = self._workspace(int(sizes.sum()))
        for helpers in pieces:
            self.first_workspace[on.IS_ANSWER + helpers.start : on.IS_ANSWER + helpers.stop] = 1

    @cached_property
    def solver(self) -> Engine:
        """The engine that searches. It has each rule member apart."""
        return Engine(self.program) if self._is_restated else self.engine

    @cached_property
    def joining(self) -> list[int]:
        """The members that want some part of the board in one piece."""
        return self.engine.members("connected")

    def silenced(self, off: Collection[int]) -> Collection[int]:
        """What the engine must ignore so that these members are ignored. A table goes with any of its members."""
        return {self._table_of.get(member, member) for member in off} if self.tables else off

    @cached_property
    def _table_of(self) -> dict[int, int]:
        return {member: first for first, table in self.tables.items() for member in table.members}

    def only_narrows(self, constraint: Constraint) -> bool:
        """Whether it keeps one variable to the values of its own rule's all-different, as in "each of 1 to 4"."""
        return len(constraint.scope) == 1 and constraint.member in self._members_with_groups

    @property
    def has_groups(self) -> bool:
        return bool(self._members_with_groups)

    @cached_property
    def _members_with_groups(self) -> frozenset[int]:
        return frozenset(self.engine.members("all-different"))

    def _workspace(self, candidates: int) -> Ints:
        """The part of a new workspace that comes before the refutations and the log."""
        engine, answers = self.engine, self.program.answers
        start = on.IS_ANSWER + engine.program.size + 1
        work = np.concatenate([np.zeros(start, np.int64), answers])
        work[on.IS_ANSWER + answers] = 1
        work[on.ANSWERS], work[on.ANSWERS_STOP] = start, len(work)
        work[on.LOG] = work[on.LOG_TOP] = len(work) + on.REFUTATION * candidates
        work[on.LOG_STOP] = work[on.LOG] + 16 * engine.most_changes + 2**15
        work[on.RUNS] = 50 * engine.constraint_count + 2000
        return work


class State:
    """A position: the domains that are left once the `givens` are placed, with the rule members in `off` ignored."""

    def __init__(
        self, reasoner: Reasoner, givens: Mapping[int, int], off: Collection[int] = (), deadline: Deadline = NEVER
    ) -> None:
        self.reasoner, self.engine, self._deadline = reasoner, reasoner.engine, deadline
        self.placed, self.off = givens, off
        self._memory = self.engine.new_store(reasoner.silenced(off))
        self._workspace = np.empty(reasoner.first_workspace[on.LOG_STOP], np.int64)
        self._workspace[: len(reasoner.first_workspace)] = reasoner.first_workspace
        self._store, self._work = self._memory.data, self._workspace.data
        self._run(on.BEGIN, [*givens, *givens.values()])

    @property
    def failed(self) -> bool:
        return operations.failed(self._store)

    @property
    def settled(self) -> bool:
        """Whether single rules have nothing more to add."""
        return is_settled(self._store, self._work)

    @property
    def rounds(self) -> int:
        """The rounds of single rules that `settle` has run."""
        return self._work[on.ROUNDS]

    def is_fixed(self, variable: int) -> bool:
        return operations.is_fixed(self._store, variable)

    def value(self, variable: int) -> int | None:
        """The variable's value, if it has only one left."""
        low, high = operations.bounds(self._store, variable)
        return low if low == high else None

    def values(self, variable: int) -> Sequence[int]:
        """The values that are left, or for a wide variable all those between its bounds."""
        base, bits = operations.candidates(self._store, variable)
        if not bits:
            low, high = operations.bounds(self._store, variable)
            return range(low, high + 1)
        return tuple(base + place for place in range(bits.bit_length()) if bits >> place & 1)

    def masks(self, variables: Ints) -> Ints:
        """For variables whose values lie from 0 to 61, their domains as bitsets in which bit k is the value k."""
        return self.engine.bitsets(self._memory, variables)

    def open_answers(self) -> Ints:
        return self.engine.still_open(self._memory, self.reasoner.program.answers)

    def afresh(self, off: Collection[int] = ()) -> "State":
        """The position from which this one started, with these members ignored as well."""
        return State(self.reasoner, self.placed, [*self.off, *off], self._deadline)

    def checkpoint(self) -> int:
        """A mark that `rewind` can return to any number of times."""
        return operations.checkpoint(self._store)

    def rewind(self, mark: int) -> None:
        self.play((on.REWIND, mark, 0))

    def assume(self, variable: int, value: int) -> None:
        operations.assume(self._store, variable, value)

    def undo(self, mark: int) -> None:
        """Return to a checkpoint for the last time."""
        self.rewind(mark)  # the kernel does the long part, which leaves only the checkpoint itself
        go_back(self._store, self._work, mark)

    def remove(self, candidates: Iterable[tuple[int, int]]) -> None:
        """Rule out each (variable, value)."""
        self.play([word for variable, value in candidates for word in (on.REMOVE, variable, value)])

    def strike_placed(self) -> None:
        """Take each placed value from the others in its all-different groups, and go no further."""
        low, high = self.reasoner.program.bounds
        sources = {*self.placed, *np.flatnonzero(low == high).tolist()}
        groups = ((each, group) for each in sorted(sources) for group in range(len(self.engine.groups(each))))
        self.play([word for pair in groups for word in (on.STRIKE, *pair)])

    def play(self, script: Sequence[int]) -> None:
        """Make some moves, written as `probing_layout` describes, and nothing else."""
        self._run(on.PLAY, script)

    def settle(self, last_only: bool = False) -> int:
        """Propagate single rules until they add nothing. Return SOLVED, BROKEN or STUCK.

        With `last_only`, a rule is applied only to the last of its variables that is open.
        """
        self._work[on.LAST_ONLY] = last_only
        return self._run(on.SETTLE)

    def refutations(self, depth: int, enough: int = 0) -> tuple[int, Ints]:
        """Probe a settled position for the values that fail in the fewest rounds, or in no more than `enough`.

        Return those rounds, and (variable, value, effort) for each such value. None is removed.
        """
        work = self._work
        work[on.DEPTH], work[on.CURSOR], work[on.FOUND_TOP] = depth, work[on.ANSWERS], work[on.ANSWERS_STOP]
        work[on.LIMIT], work[on.ENOUGH] = on.MOST_ROUNDS[depth], max(enough, on.MOST_ROUNDS[on.PAIR])
        self._run(on.PROBE_ALL)
        return work[on.LIMIT], self._workspace[work[on.ANSWERS_STOP] : work[on.FOUND_TOP]].reshape(-1, on.REFUTATION)

    def run_round(self) -> None:
        self._run(on.ROUND)

    def logged_round(self) -> list[int]:
        """Run one round of single rules, and return its log."""
        return self._logged(on.ROUND, ())

    def logged_probe(self, variable: int, value: int, depth: int) -> list[int]:
        """Probe one value, and return the log of what followed from it."""
        return self._logged(on.TRACE, (variable, value, depth))

    def _logged(self, task: int, arguments: Sequence[int]) -> list[int]:
        work = self._work
        work[on.LOGGING], work[on.LOG_TOP] = on.EVERYTHING if self.engine.wide else on.CHANGES, work[on.LOG]
        self._run(task, arguments)
        work[on.LOGGING] = on.SILENT
        return work[work[on.LOG] : work[on.LOG_TOP]].tolist()

    def _run(self, task: int, arguments: Sequence[int] = ()) -> int:
        """Take one of the kernel's tasks to its end, a slice at a time, and return how it ended."""
        words = np.array(arguments, np.int64)
        kernel = run_task if self.engine.has_pieces else run_task.lean
        while True:
            self._deadline.check()
            probing = task == on.PROBE_ALL
            terms = (1 + probing * PROBE_SHARE * len(self.reasoner.answers)) * self.engine.term_count
            ticks = operations.ticks(self._store)
            if kernel.prepare(self._deadline, terms * PLAIN_SECONDS_PER_TERM):
                outcome = kernel(self._memory, self._workspace, words, task, ticks + COMPILED_SLICE)
            else:
                outcome = kernel(self._store, self._work, words.data, task, ticks + PLAIN_SLICE)
            if outcome != on.PAUSED:
                return outcome
