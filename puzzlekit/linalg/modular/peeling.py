"""The order in which a sparse system solves itself, once a few unknowns are taken as given.

An equation with one unknown left, and a unit beside it, fixes that unknown. When there is none, an unknown of the
shortest equation is declared free. On a grid this finds the chase from one edge to the other.
"""

from typing import NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.kernels import kernel
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.linalg.solution import Array

END = -1
LOWEST, PEELED = range(2)


class Peeling(NamedTuple):
    row_start: Array
    row_cols: Array
    is_unit: Array
    col_start: Array
    col_rows: Array
    known: Array
    # Each equation is in the stack for its number of unknowns left. Cards in other stacks are stale.
    left: Array
    top: Array
    below: Array
    card_row: Array
    pivots: Array
    counters: Array


def pivots(a: Sparse, is_unit: Array, deadline: Deadline) -> Array:
    """The positions in `a` of the entries to solve for, in order. `a` is sorted by row and repeats no place."""
    state = _start(a, is_unit)
    while True:
        compiled = peel.prepare(deadline, plain_seconds=3e-6 * len(a.rows))
        if peel(state, 500_000 if compiled else 10_000):
            return state.pivots[: state.counters[PEELED]]
        deadline.check(f"peeled {state.counters[PEELED]:,} of {a.shape[1]:,} unknowns")


def starts(owners: Array, count: int) -> Array:
    """Where each owner's entries begin once they are sorted by owner, and then where the last ends."""
    return np.concatenate([[0], np.cumsum(np.bincount(owners, minlength=count))])


def _start(a: Sparse, is_unit: Array) -> Peeling:
    height, width = a.shape
    row_start = starts(a.rows, height)
    left = np.diff(row_start)
    col_rows = a.rows[np.argsort(a.cols, kind="stable")]
    # There is a card for each entry, played when its unknown becomes known, and then one for each equation.
    first = np.argsort(left, kind="stable")
    cards = len(a.rows) + np.arange(height)
    below = np.full(len(a.rows) + height, END)
    below[cards[:-1]] = np.where(np.diff(left[first]) == 0, cards[1:], END)
    top = np.full(left.max(initial=0) + 1, END)
    lengths, where = np.unique(left[first], return_index=True)
    top[lengths] = cards[where]
    return Peeling(
        row_start=row_start,
        row_cols=a.cols,
        is_unit=is_unit,
        col_start=starts(a.cols, width),
        col_rows=col_rows,
        known=np.zeros(width, dtype=np.bool_),
        left=left,
        top=top,
        below=below,
        card_row=np.concatenate([col_rows, first]),
        pivots=np.zeros(min(height, width), dtype=np.int64),
        counters=np.array([1, 0]),
    )


def _example() -> tuple[Peeling, int]:
    one = np.zeros(1, dtype=np.int64)
    return _start(Sparse((1, 1), one, one, one), np.ones(1, dtype=np.bool_)), 1


@kernel(_example)
def peel(state: Peeling, work: int) -> bool:
    """Look at about `work` entries, and say whether all equations are done."""
    while work > 0:
        length = state.counters[LOWEST]
        if length >= len(state.top):
            return True
        work -= 1
        card = state.top[length]
        if card == END:
            state.counters[LOWEST] += 1
            continue
        state.top[length] = state.below[card]
        row = state.card_row[card]
        if state.left[row] != length:
            continue
        entry = _next_unknown(state, row)
        work -= state.row_start[row + 1] - state.row_start[row]
        if length == 1:
            if not state.is_unit[entry]:
                continue
            state.pivots[state.counters[PEELED]] = entry
            state.counters[PEELED] += 1
        _learn(state, state.row_cols[entry])
    return False


def _next_unknown(state: Peeling, row: int) -> int:
    """An entry whose unknown is not known: if possible one that is no unit, so that the units are kept to pivot on."""
    chosen = END
    for entry in range(state.row_start[row], state.row_start[row + 1]):
        if not state.known[state.row_cols[entry]]:
            if not state.is_unit[entry]:
                return entry
            if chosen == END:
                chosen = entry
    return chosen


def _learn(state: Peeling, col: int) -> None:
    state.known[col] = True
    for card in range(state.col_start[col], state.col_start[col + 1]):
        row = state.col_rows[card]
        state.left[row] -= 1
        length = state.left[row]
        if length > 0:
            state.below[card] = state.top[length]
            state.top[length] = card
            state.counters[LOWEST] = min(state.counters[LOWEST], length)
