"""Kernels that put a sparse system in triangular order, and substitute along that order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.kernels import kernel

Ints = NDArray[np.int64]

SOLVED, FREED, ENTRIES, QUEUED, LOWEST = range(5)
"""The places in `Peeling.counters`."""


class Lines(NamedTuple):
    """The rows or the columns of a matrix: line i has its ones at `members[starts[i] : starts[i + 1]]`."""

    starts: Ints
    members: Ints


class Peeling(NamedTuple):
    """Rows wait in one stack for each number of unknowns. An entry is stale once its row has fewer."""

    unknowns: Ints  # for each row, how many of its columns are not settled
    settled: Ints  # for each column, 1 once it is solved or free
    pivot_rows: Ints  # in order, the rows that solved a column
    pivot_cols: Ints
    free: Ints
    tops: Ints  # for each number of unknowns, the top entry of its stack, or 0
    entry_row: Ints
    entry_below: Ints
    counters: Ints


def new_peeling(unknowns: Ints, width: int) -> Peeling:
    steps, entries = min(len(unknowns), width), unknowns.sum() + 1
    sizes = width, steps, steps, width, unknowns.max(initial=0) + 2, entries, entries, 5
    return Peeling(unknowns, *(np.zeros(size, np.int64) for size in sizes))


def _ints() -> Ints:
    return np.zeros(1, np.int64)


def _lines() -> Lines:
    return Lines(_ints(), _ints())


@kernel(example=lambda: (_ints(), _ints(), _ints(), _ints()))
def distribute(lines: Ints, members: Ints, cursors: Ints, grouped: Ints) -> None:
    """The moving step of a counting sort: put each member at its line's cursor."""
    for at in range(len(lines)):
        line = lines[at]
        grouped[cursors[line]] = members[at]
        cursors[line] += 1


@kernel(example=lambda: (_lines(), _lines(), new_peeling(_ints(), 1), 1))
def peel(rows: Lines, cols: Lines, state: Peeling, work: int) -> bool:
    """Settle columns for about `work` steps, and say whether all rows are done.

    A row with one unknown solves it. When there is none, a row with the fewest has one of them declared free.
    """
    counters = state.counters
    while counters[QUEUED] < len(state.unknowns) and work > 0:
        counters[QUEUED] += 1
        push(state, len(state.unknowns) - counters[QUEUED])
        work -= 1
    while work > 0:
        row = sparsest_row(state)
        if row < 0:
            return True
        col = busiest_unknown(rows, cols, state, row)
        if state.unknowns[row] == 1:
            state.pivot_rows[counters[SOLVED]], state.pivot_cols[counters[SOLVED]] = row, col
            counters[SOLVED] += 1
        else:
            state.free[counters[FREED]] = col
            counters[FREED] += 1
        settle(cols, state, col)
        work -= rows.starts[row + 1] - rows.starts[row] + cols.starts[col + 1] - cols.starts[col]
    return False


def push(state: Peeling, row: int) -> None:
    unknowns = state.unknowns[row]
    if unknowns:
        state.counters[ENTRIES] += 1
        entry = state.counters[ENTRIES]
        state.entry_row[entry], state.entry_below[entry] = row, state.tops[unknowns]
        state.tops[unknowns] = entry
        state.counters[LOWEST] = min(state.counters[LOWEST], unknowns)


def sparsest_row(state: Peeling) -> int:
    """Pop a row with the fewest unknowns, or return -1. The stacks below `LOWEST` are empty."""
    for unknowns in range(state.counters[LOWEST], len(state.tops)):
        while state.tops[unknowns]:
            entry = state.tops[unknowns]
            state.tops[unknowns] = state.entry_below[entry]
            row: int = state.entry_row[entry]
            if state.unknowns[row] == unknowns:
                state.counters[LOWEST] = unknowns
                return row
    return -1


def busiest_unknown(rows: Lines, cols: Lines, state: Peeling, row: int) -> int:
    """The row's unknown that is in the most rows, since settling it helps the most."""
    best, most = -1, 0
    for at in range(rows.starts[row], rows.starts[row + 1]):
        col = rows.members[at]
        if not state.settled[col] and cols.starts[col + 1] - cols.starts[col] > most:
            best, most = col, cols.starts[col + 1] - cols.starts[col]
    return best


def settle(cols: Lines, state: Peeling, col: int) -> None:
    state.settled[col] = 1
    for at in range(cols.starts[col], cols.starts[col + 1]):
        state.unknowns[cols.members[at]] -= 1
        push(state, cols.members[at])


@kernel(example=lambda: (_lines(), _ints(), _ints(), np.zeros((1, 1), np.int64)))
def substitute(lines: Lines, order: Ints, targets: Ints, values: Ints) -> None:
    """For each line in `order`, set its target to the sum of its other members. Each bit is a separate problem."""
    for step in range(len(order)):
        line, target = order[step], targets[step]
        total = values[target]
        for word in range(len(total)):
            total[word] = 0
        for at in range(lines.starts[line], lines.starts[line + 1]):
            if lines.members[at] != target:
                term = values[lines.members[at]]
                for word in range(len(total)):
                    total[word] ^= term[word]
