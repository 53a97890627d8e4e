"""The Python side of probing: a program laid out for it, and one position being worked on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import ends
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.program import Program

from . import probing_layout as on
from .normal_form import with_pairs_as_groups
from .probing_kernel import reason
from .propagation_rounds import is_settled

PLAIN_SLICE, COMPILED_SLICE = 20_000, 4_000_000
"""Ticks between two returns to Python."""
PLAIN_SECONDS_PER_TERM = 2e-5
PROBE_SHARE = 0.05
"""About how much of the network the probes of one variable go through."""


def address(variable: int) -> int:
    return at.REGISTERS + variable * at.VARIABLE


def variable_at(x: int) -> int:
    return (x - at.REGISTERS) // at.VARIABLE


class Reasoner:
    """What all positions of one program share."""

    def __init__(self, program: Program, deadline: Deadline = NEVER) -> None:
        if program.declared > limits.GENERAL_VARIABLES:
            raise InputError(f"that is past the limit: reasoning takes at most {limits.GENERAL_VARIABLES:,} variables")
        self.program = replace(with_pairs_as_groups(program), objective=None)
        self.network = network = Backtracking(self.program, deadline).network
        size = network.program.size
        bits = network.start[at.REGISTERS + at.BITS : address(size) : at.VARIABLE]
        self.wide = frozenset(np.flatnonzero(bits == at.WIDE).tolist())
        """The variables with too many values to suppose each, or to speak of those that are gone."""
        answers = program.answers
        self.notes = np.concatenate([np.zeros(on.REGISTERS, np.int64), at.REGISTERS + answers * at.VARIABLE])
        self.notes[on.DECLARED_STOP], self.notes[on.ANSWERS_STOP] = address(program.declared), len(self.notes)
        sizes = np.minimum(np.diff(program.bounds[:, answers], axis=0), at.WORD) + 1
        self.notes[on.LOG] = self.notes[on.LOG_TOP] = len(self.notes) + on.REFUTATION * int(sizes.sum())
        self.notes[on.LOG_STOP] = self.notes[on.LOG] + 4 * network.level_room + 2**15
        self.notes[on.RUNS] = 50 * len(network.records) + 2000
        self.notes[on.HEARD_ANSWERS] = self.notes[on.HEARD_OTHERS] = network.trail
        self.notes[on.HIGHEST], self.notes[on.PAIRS_APART] = on.LONG, True
        self.two_valued = bool(sizes.max(initial=0) <= 2)
        self.answers = frozenset(answers.tolist())
        self._scopes: dict[int, frozenset[int]] = {}

    def offsets(self, p: int) -> dict[int, int]:
        """The variable of each of a propagator's terms, with its number."""
        start = self.network.start
        terms = start[start[p + at.FIRST] : start[p + at.STOP]].reshape(-1, at.TERM)
        return {variable_at(x): number for x, number in terms.tolist()}

    def scope(self, p: int) -> frozenset[int]:
        if p not in self._scopes:
            result = variable_at(int(self.network.start[p + at.RESULT]))
            self._scopes[p] = frozenset([*self.offsets(p), result]) - {self.network.program.size}
        return self._scopes[p]

    def only_narrows(self, p: int) -> bool:
        """Whether it keeps one variable to the values of its own rule's all-different, as in "each of 1 to 4"."""
        return len(self.scope(p)) == 1 and self.network.start[p + at.MEMBER] in self._differing

    @cached_property
    def _differing(self) -> frozenset[int]:
        records = self.network.records
        return frozenset(records[records[:, at.KIND] == at.DIFFERENT, at.MEMBER].tolist())

    def rivals(self, variable: int) -> list[list[int]]:
        """Each all-different that the variable is in, with its own term."""
        start, field = self.network.start, address(variable) + at.RIVALS
        pairs: list[list[int]] = start[start[field] : start[field + at.VARIABLE]].reshape(-1, 2).tolist()
        return pairs


class State:
    """A position: the domains that are left once the `givens` are placed, with the members in `off` ignored."""

    def __init__(
        self, reasoner: Reasoner, givens: Mapping[int, int], off: Collection[int] = (), deadline: Deadline = NEVER
    ) -> None:
        self.reasoner, self.deadline, network = reasoner, deadline, reasoner.network
        self.memory = np.empty(network.trail + 4 * network.level_room, np.int64)
        start = network.without(off)
        self.memory[: len(start)] = start
        self.notebook = np.empty(reasoner.notes[on.LOG_STOP], np.int64)
        self.notebook[: len(reasoner.notes)] = reasoner.notes
        self.store, self.notes = self.memory.data, self.notebook.data
        self.do(on.BEGIN, [*givens, *givens.values()])

    @property
    def mark(self) -> int:
        """What an UNDO move takes to come back to the present domains."""
        return int(self.store[at.TRAIL_TOP])

    @property
    def failed(self) -> bool:
        return bool(self.store[at.FAILED])

    @property
    def settled(self) -> bool:
        return is_settled(self.store, self.notes)

    def do(self, task: int, about: Sequence[int] = ()) -> int:
        """Take a task to its end, and return how it ended."""
        words = np.array(about, np.int64)
        while True:
            self.deadline.check()
            arrays: Sequence[object]
            probing = task == on.PROBE_ALL or (task == on.DEDUCE and self.notes[on.DEPTH] != on.SINGLE)
            passes = 1 + probing * PROBE_SHARE * len(self.reasoner.answers)
            if reason.prepare(self.deadline, passes * self.reasoner.network.terms * PLAIN_SECONDS_PER_TERM):
                arrays, ticks = (self.memory, self.notebook, words), COMPILED_SLICE
            else:
                arrays, ticks = (self.store, self.notes, words.data), PLAIN_SLICE
            outcome = reason(arrays[0], arrays[1], arrays[2], task, self.store[at.CLOCK] + ticks)
            if outcome != on.PAUSED:
                return outcome

    def value(self, variable: int) -> int | None:
        """The variable's value, if it has only one left."""
        low, high = ends(self.store, address(variable))
        return low if low == high else None

    def values(self, variable: int) -> Sequence[int]:
        """Those that are left, or for a wide variable all between its bounds."""
        x = address(variable)
        bits, low = self.store[x + at.BITS], self.store[x + at.LOW]
        if bits == at.WIDE:
            return range(low, self.store[x + at.HIGH] + 1)
        return tuple(low + place for place in range(bits.bit_length()) if bits >> place & 1)

    def open_answers(self) -> Ints:
        bits = self.memory[self.reasoner.notes[on.REGISTERS :] + at.BITS]
        still_open: Ints = self.reasoner.program.answers[bits & bits - 1 != 0]
        return still_open
