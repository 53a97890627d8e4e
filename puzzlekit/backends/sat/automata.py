"""Automata, unrolled: a literal for each state at each step that lies on some accepted path."""

from collections.abc import Sequence

import numpy as np

from puzzlekit.backends.sat import line_solving
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.global_constraints import only_these
from puzzlekit.backends.sat.grouping import runs_of
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.model.arguments import integers as as_array
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families


def settle(integers: Integers, groups: list[list[families.Automaton]]) -> None:
    """Fix the flags that these automata force, and take out of the groups each one that this leaves nothing to say.

    It comes before anything else is encoded, and the automata must hold whatever is assumed.
    """
    declared = integers.program.declared
    low, high = integers.program.bounds[:, :declared]
    is_flag = np.append((low >= 0) & (high <= 1), False)
    groups = [
        group
        for group in groups
        if group[0].machine.symbols == (0, 1)
        and all(family.variables.size and is_flag[np.minimum(family.variables, declared)].all() for family in group)
    ]
    possible = np.array([low <= 0, high >= 1]) | ~is_flag[:-1]
    if not groups or (narrowed := line_solving.forced(groups, possible, integers.cnf.deadline)) is None:
        return
    changed = np.flatnonzero((narrowed != possible).any(axis=0))
    integers.set_flags(changed, np.where(narrowed[1, changed], TRUE, FALSE))
    undecided = narrowed[0] & narrowed[1]
    for group in groups:
        group[:] = [family for family in group if undecided[family.variables].any()]


def unroll(integers: Integers, group: Sequence[families.Automaton], when: Ints) -> None:
    """Encode, as one machine with many starts, automata that have the same length and the same symbols."""
    cnf, rows = integers.cnf, np.concatenate([family.variables for family in group])
    machines = [family.machine for family in group for _ in range(len(family))]
    symbols, length = as_array(list(machines[0].symbols)).reshape(-1), rows.shape[1]
    sizes = np.array([len(machine.following) for machine in machines])
    cnf.expect(int(sizes.sum()) * (length + 1) * (len(symbols) + 1) // 8)
    line_of, starts = runs_of(sizes)[0], np.cumsum(sizes) - sizes
    following = np.concatenate([machine.following for machine in machines])
    following = np.where(following < 0, -1, following + starts[line_of, None])
    reads = integers.equals(rows.T[:, :, None], symbols)
    only_these(integers, rows.ravel(), symbols, when.repeat(length))

    accepting = np.concatenate([machine.accepting for machine in machines])
    live = _live(integers, following, starts, accepting, (reads != FALSE).take(line_of, axis=1))
    at = np.full(live.shape, FALSE, np.int32)
    at[live] = cnf.fresh(int(live.sum()))
    cnf.add(-when, at[0, starts])

    steps, states = np.nonzero(live[:-1])
    cnf.expect(3 * len(steps) * len(symbols))
    here, read = at[steps, states], reads[steps, line_of[states]]
    onward = np.where(read == FALSE, FALSE, at[steps[:, None] + 1, following[states]])
    cnf.add_any(onward, here)
    moves, by = np.nonzero(onward != FALSE)
    arrivals = at[1:][live[1:]]  # consecutive numbers, as `fresh` made them
    arrived = onward[moves, by] - (arrivals[0] if len(arrivals) else 0)
    cnf.add_supports(arrived, here[moves], arrivals)

    # Each way in, once: the state that is reached, and the symbol by which.
    ways = np.zeros((len(arrivals), len(symbols)), bool)
    ways[arrived, by] = True
    entered, by = np.nonzero(ways)
    way_steps, way_states = (each[entered] for each in np.nonzero(live[1:]))
    way_reads = np.ravel_multi_index((way_steps, line_of[way_states], by), reads.shape) if reads.size else entered
    cnf.add_supports(entered, reads.ravel()[way_reads], arrivals)
    guards = TRUE if (when == TRUE).all() else np.broadcast_to(when[:, None], reads.shape).ravel()
    cnf.add_supports(way_reads, arrivals[entered], reads.ravel(), guards)
    if len(entered) > len(arrivals):  # a state does not tell which symbol was read, so each move must be spelt out
        cnf.add(-here[:, None], -read, onward)
        cnf.add_any(np.where(onward == FALSE, FALSE, read), here)


def _live(integers: Integers, following: Ints, starts: Ints, accepting: Flags, readable: Flags) -> Flags:
    """The states at each step that can be reached and can go on to accept. The last column is the dead end, -1."""
    length = len(readable)
    live = np.zeros((length + 1, len(following) + 1), bool)
    live[0, starts] = True
    for step in range(length):
        integers.cnf.deadline.check()
        live[step + 1, following[readable[step] & live[step, :-1, None]]] = True
    live[:, -1] = False
    live[length, :-1] &= accepting
    for step in reversed(range(length)):
        integers.cnf.deadline.check()
        live[step, :-1] &= (live[step + 1][following.T] & readable[step].T).any(axis=0)
    return live
