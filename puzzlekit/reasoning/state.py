"""One position that is being reasoned about."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

import numpy as np

from puzzlekit.backends.engine import operations
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.blocks import Ints

from . import probing_layout as on
from .probing_kernel import run_task
from .propagation_rounds import go_back
from .reasoner import Reasoner as Reasoner

PLAIN_SLICE, COMPILED_SLICE = 20_000, 4_000_000
"""Ticks between two returns to Python."""
PLAIN_SECONDS_PER_TERM = 2e-5
PROBE_SHARE = 0.05
"""About what share of the program's terms the probes of one variable read."""


class State:
    """A position: the domains that are left once the `givens` are placed, with the rule members in `off` ignored."""

    def __init__(
        self, reasoner: Reasoner, givens: Mapping[int, int], off: Collection[int] = (), deadline: Deadline = NEVER
    ) -> None:
        self.reasoner, self.engine, self.deadline = reasoner, reasoner.engine, deadline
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
    def culprit(self) -> int:
        """The rule member that has failed. It is negative if the failure was in a definition."""
        handle = operations.culprit(self._store)
        return self.engine.constraint(handle).member if handle > 0 else -1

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
        return values_in(base, bits)

    def masks(self, variables: Ints) -> Ints:
        """For variables whose values lie from 0 to 61, their domains as bitsets in which bit k is the value k."""
        return self.engine.bitsets(self._memory, variables)

    def open_answers(self) -> Ints:
        return self.engine.still_open(self._memory, self.reasoner.program.answers)

    def afresh(self, off: Collection[int] = ()) -> "State":
        """The position from which this one started, with these members ignored as well."""
        return State(self.reasoner, self.placed, [*self.off, *off], self.deadline)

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
        if self.reasoner.has_groups:
            self.play([word for handle in self.reasoner.narrowing for word in (on.RUN, handle, 0)])
            self._strike(sorted({*self.placed, *self.reasoner.constants}))

    def place(self, values: Mapping[int, int]) -> None:
        """Write values on the board, and strike them from their groups. `placed` must be the state's own."""
        cast("dict[int, int]", self.placed).update(values)
        self.play([word for each in values.items() for word in (on.ASSUME, *each)])
        self._strike(values)

    def _strike(self, sources: Iterable[int]) -> None:
        groups = ((each, group) for each in sources for group in range(len(self.engine.groups(each))))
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

    def survey(self, waiting: Iterable[int]) -> list[int]:
        """Try the `waiting` constraints and all that changes wake, and return the log. See `propagation_rounds`."""
        return self._logged(on.SURVEY, list(waiting))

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
            self.deadline.check()
            probing = task == on.PROBE_ALL
            terms = (1 + probing * PROBE_SHARE * len(self.reasoner.answers)) * self.engine.term_count
            ticks = operations.ticks(self._store)
            if kernel.prepare(self.deadline, terms * PLAIN_SECONDS_PER_TERM):
                outcome = kernel(self._memory, self._workspace, words, task, ticks + COMPILED_SLICE)
            else:
                outcome = kernel(self._store, self._work, words.data, task, ticks + PLAIN_SLICE)
            if outcome != on.PAUSED:
                return outcome


def values_in(base: int, bits: int) -> tuple[int, ...]:
    """The values of a bitset in which bit k stands for base + k."""
    if bits < 4:
        return ((), (base,), (base + 1,), (base, base + 1))[bits]
    return tuple(base + place for place in range(bits.bit_length()) if bits >> place & 1)
