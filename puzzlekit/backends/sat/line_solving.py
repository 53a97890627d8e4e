"""Line solving: find the flags that automata force, before any is unrolled. It settles most nonograms outright.

The states of all the lines are the bits of one Python integer, with each line starting at a whole byte. A move then
masks and shifts that integer, and a machine that counts runs has only three kinds of move.
"""

from collections.abc import Sequence

import numpy as np

from puzzlekit.backends.sat.grouping import runs_of
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering.families import Automaton

_KINDS_OF_MOVE = 16
_STATES_IN_ALL = 50_000_000


def forced(groups: Sequence[Sequence[Automaton]], possible: Flags, deadline: Deadline) -> Flags | None:
    """Narrow `possible[symbol, variable]` as far as each line allows, or give None if it cannot be or is not worth it.

    The automata of a group have one length, and all read the symbols 0 and 1.
    """
    solvers = [_Lines(group) for group in groups]
    if any(len(lines.moves) > _KINDS_OF_MOVE or lines.size > _STATES_IN_ALL for lines in solvers):
        return None
    possible, before = possible.copy(), -1
    while (left := int(np.count_nonzero(possible))) != before:
        before = left
        for lines in solvers:
            deadline.check()
            for symbol, supported in enumerate(lines.supported(possible)):
                possible[symbol, lines.variables[~supported]] = False
    return possible if possible.any(axis=0).all() else None


class _Lines:
    def __init__(self, group: Sequence[Automaton]) -> None:
        self.variables: Ints = np.concatenate([family.variables for family in group]).T
        machines = [family.machine for family in group for _ in range(len(family))]
        sizes = np.array([len(machine.following) for machine in machines])
        widths = -(-sizes // 8)
        self._first_bytes, self._line_of_byte = np.cumsum(widths) - widths, runs_of(widths)[0]
        self.size = 8 * len(self._line_of_byte) * len(self.variables)
        lines, states = runs_of(sizes)
        bits = 8 * self._first_bytes[lines] + states
        self._starts = self._packed(bits[states == 0])
        self._accepting = self._packed(bits[np.concatenate([machine.accepting for machine in machines])])
        self.moves = [
            (symbol, jump, self._packed(bits[(targets >= 0) & (targets - states == jump)]))
            for symbol, targets in enumerate(np.concatenate([machine.following for machine in machines]).T)
            for jump in sorted(set((targets - states)[targets >= 0].tolist()))[: _KINDS_OF_MOVE + 1]
        ]
        """Each kind: its symbol, how far it shifts, and the states that make it."""

    def supported(self, possible: Flags) -> Flags:
        """For each symbol, step and line: whether the line can be accepted with that symbol there."""
        width, length = len(self._line_of_byte), len(self.variables)
        raw = (possible[:, self.variables].take(self._line_of_byte, axis=2) * np.uint8(255)).tobytes()
        allowed = [int.from_bytes(raw[start : start + width], "little") for start in range(0, len(raw), width)]
        reached, taken = self._starts, []
        for step in range(length):
            here, reached = reached, 0
            for symbol, jump, sources in self.moves:
                movers = here & sources & allowed[symbol * length + step]
                taken.append(movers)
                reached |= movers << jump if jump >= 0 else movers >> -jump
        useful, supports, backwards = reached & self._accepting, [0] * (2 * length), self.moves[::-1]
        for step in reversed(range(length)):
            onward, useful = useful, 0
            for symbol, jump, _ in backwards:
                movers = taken.pop() & (onward >> jump if jump >= 0 else onward << -jump)
                supports[symbol * length + step] |= movers
                useful |= movers
        flat = np.frombuffer(b"".join([each.to_bytes(width, "little") for each in supports]), np.uint8)
        return np.logical_or.reduceat(flat.reshape(2, length, width), self._first_bytes, axis=2)

    def _packed(self, bits: Ints) -> int:
        marked = np.zeros(8 * len(self._line_of_byte), bool)
        marked[bits] = True
        return int.from_bytes(np.packbits(marked, bitorder="little").tobytes(), "little")
