"""The order in which a sparse system solves itself, once a few unknowns are taken as given, under any modulus.

A row with one unknown left solves it, if its coefficient has an inverse. When there is no such row, an unknown of a row
with the fewest is declared free. On a grid this finds the chase from one edge to the other.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.kernels import kernel

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

ENTRY_SECONDS = 3e-6
"""About what all the steps together spend on one entry of the matrix when they are not compiled."""
ALL_INVERTIBLE = np.zeros(0, np.bool_)
"""Stands for a `no_inverse` that is false throughout."""

SOLVED, FREED, CARDS, QUEUED, LOWEST = range(5)
"""The places in `Peeling.counters`."""


class Lines(NamedTuple):
    """The rows or the columns of a matrix: line i has its entries at `members[starts[i] : starts[i + 1]]`."""

    starts: Ints
    members: Ints


class Peeling(NamedTuple):
    """Rows wait on cards, in one stack for each number of unknowns. A card is stale once its row has fewer."""

    unknowns: Ints  # for each row, how many of its columns are not settled
    no_inverse: Flags  # for each entry, in the order of the rows
    settled: Ints  # for each column, 1 once it is solved or free
    pivot_rows: Ints
    pivots: Ints
    free: Ints
    tops: Ints  # for each number of unknowns, the top card of its stack, or 0
    card_row: Ints
    card_below: Ints
    counters: Ints


def slice_size(compiled: bool) -> int:
    """How many entries to visit between two looks at the deadline."""
    return 1 << 21 if compiled else 1 << 14


def group(lines: Ints, members: Ints, count: int, deadline: Deadline) -> Lines:
    """Sort entries into `count` lines."""
    grouped = Lines(np.zeros(count + 1, np.int64), np.empty_like(members))
    np.cumsum(np.bincount(lines, minlength=count), out=grouped.starts[1:])
    cursors, done = grouped.starts.copy(), 0
    while done < len(lines):
        stop = done + slice_size(distribute.prepare(deadline, ENTRY_SECONDS * len(lines)))
        distribute(lines[done:stop], members[done:stop], cursors, grouped.members)
        deadline.check()
        done = stop
    return grouped


def triangulate(rows: Lines, cols: Lines, width: int, no_inverse: Flags, deadline: Deadline) -> tuple[Ints, Ints, Ints]:
    """Peel the first `width` columns, given the rest. Return the pivots' rows and entries, and the free columns."""
    known = cols.members[cols.starts[width] :]
    unknowns = np.diff(rows.starts)
    np.subtract.at(unknowns, known, 1)
    state = _start(unknowns, no_inverse, len(cols.starts) - 1)
    state.settled[width:] = 1
    while not peel(rows, cols, state, slice_size(peel.prepare(deadline, ENTRY_SECONDS * len(rows.members)))):
        deadline.check(f"peeled {state.counters[SOLVED]:,} of {width:,} unknowns")
    solved, freed = state.counters[SOLVED], state.counters[FREED]
    return state.pivot_rows[:solved], state.pivots[:solved], state.free[:freed]


def _start(unknowns: Ints, no_inverse: Flags, width: int) -> Peeling:
    steps, cards = min(len(unknowns), width), unknowns.sum() + 1
    sizes = width, steps, steps, width, unknowns.max(initial=0) + 2, cards, cards, 5
    return Peeling(unknowns, no_inverse, *(np.zeros(size, np.int64) for size in sizes))


def _ints() -> Ints:
    return np.zeros(1, np.int64)


@kernel(example=lambda: (_ints(), _ints(), _ints(), _ints()))
def distribute(lines: Ints, members: Ints, cursors: Ints, grouped: Ints) -> None:
    """The moving step of a counting sort: put each member at its line's cursor."""
    for at in range(len(lines)):
        line = lines[at]
        grouped[cursors[line]] = members[at]
        cursors[line] += 1


@kernel(example=lambda: (Lines(_ints(), _ints()), Lines(_ints(), _ints()), _start(_ints(), ALL_INVERTIBLE, 1), 1))
def peel(rows: Lines, cols: Lines, state: Peeling, work: int) -> bool:
    """Settle columns for about `work` steps, and say whether all rows are done."""
    counters = state.counters
    while counters[QUEUED] < len(state.unknowns) and work > 0:
        counters[QUEUED] += 1
        push(state, len(state.unknowns) - counters[QUEUED])
        work -= 1
    while work > 0:
        row = sparsest_row(state)
        if row < 0:
            return True
        entry = next_unknown(rows, cols, state, row)
        col = rows.members[entry]
        work -= rows.starts[row + 1] - rows.starts[row]
        if state.unknowns[row] > 1:
            state.free[counters[FREED]] = col
            counters[FREED] += 1
        elif len(state.no_inverse) and state.no_inverse[entry]:
            continue  # the row is left for the core
        else:
            state.pivot_rows[counters[SOLVED]], state.pivots[counters[SOLVED]] = row, entry
            counters[SOLVED] += 1
        settle(cols, state, col)
        work -= cols.starts[col + 1] - cols.starts[col]
    return False


def push(state: Peeling, row: int) -> None:
    unknowns = state.unknowns[row]
    if unknowns:
        state.counters[CARDS] += 1
        card = state.counters[CARDS]
        state.card_row[card], state.card_below[card] = row, state.tops[unknowns]
        state.tops[unknowns] = card
        state.counters[LOWEST] = min(state.counters[LOWEST], unknowns)


def sparsest_row(state: Peeling) -> int:
    """Pop a row with the fewest unknowns, or return -1. The stacks below `LOWEST` are empty."""
    for unknowns in range(state.counters[LOWEST], len(state.tops)):
        while state.tops[unknowns]:
            card = state.tops[unknowns]
            state.tops[unknowns] = state.card_below[card]
            row: int = state.card_row[card]
            if state.unknowns[row] == unknowns:
                state.counters[LOWEST] = unknowns
                return row
    return -1


def next_unknown(rows: Lines, cols: Lines, state: Peeling, row: int) -> int:
    """The row's entry to settle: one that could never be a pivot, or else the one whose column is in the most rows."""
    best, most = -1, 0
    for entry in range(rows.starts[row], rows.starts[row + 1]):
        col = rows.members[entry]
        if not state.settled[col]:
            if len(state.no_inverse) and state.no_inverse[entry]:
                return entry
            if cols.starts[col + 1] - cols.starts[col] > most:
                best, most = entry, cols.starts[col + 1] - cols.starts[col]
    return best


def settle(cols: Lines, state: Peeling, col: int) -> None:
    state.settled[col] = 1
    for at in range(cols.starts[col], cols.starts[col + 1]):
        state.unknowns[cols.members[at]] -= 1
        push(state, cols.members[at])
