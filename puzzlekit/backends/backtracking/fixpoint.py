"""Run propagators until none has anything to add. This knows nothing of search."""

from . import layout as at
from .all_different import propagate_different, strike_from_rivals
from .arithmetic import propagate_operation
from .connected import propagate_connected
from .domains import size
from .extensional import propagate_automaton, propagate_element, propagate_table
from .layout import Store
from .linear import propagate_linear
from .piece_owners import propagate_one_each, propagate_together
from .piece_sizes import propagate_size
from .trail import dequeue, wake

PIECE_PROPAGATORS = (propagate_size, propagate_one_each, propagate_together)
"""These are slow to compile and few puzzles need them, so the lean form of a kernel leaves them out."""
PIECE_KINDS = (at.PIECE_SIZE, at.ONE_EACH, at.TOGETHER)
"""The kinds of propagator for which they are called."""


def propagate(store: Store, until: int) -> int:
    """Return SETTLED at a fixpoint or a failure, or PAUSED at the tick `until`.

    ASKING means that Python must test the running predicate, and DELEGATED that the caller must run the propagator.
    """
    while not store[at.FAILED]:
        if store[at.CLOCK] >= until:
            return at.PAUSED
        change = store[at.TRAIL_SEEN]
        if change < store[at.TRAIL_TOP]:
            store[at.TRAIL_SEEN] = change + at.CHANGE
            x, bits = store[change + at.ADDRESS], store[change + at.AFTER]
            if bits and bits == store[x + at.BITS]:  # or else a later change speaks for this one
                wake(store, x, store[change + at.CAUSE])
                if not bits & bits - 1:
                    strike_from_rivals(store, x)
            continue
        p = dequeue(store)
        if not p:
            break
        if store[p + at.ASLEEP]:
            continue
        store[at.RUNNING] = p
        store[at.CLOCK] += 4 + store[p + at.STOP] - store[p + at.FIRST]
        kind = store[p + at.KIND]
        if kind <= at.SUM:
            propagate_linear(store, p)
        elif kind == at.DIFFERENT:
            propagate_different(store, p)
        elif kind == at.OPERATION:
            propagate_operation(store, p)
        elif kind == at.ELEMENT:
            propagate_element(store, p)
        elif kind == at.TABLE:
            propagate_table(store, p)
        elif kind == at.AUTOMATON:
            propagate_automaton(store, p)
        elif kind == at.CONNECTED:
            propagate_connected(store, p)
        elif kind == at.PIECE_SIZE:
            propagate_size(store, p)
        elif kind == at.ONE_EACH:
            propagate_one_each(store, p)
        elif kind == at.TOGETHER:
            propagate_together(store, p)
        elif kind >= at.CAGE:
            return at.DELEGATED
        elif _all_fixed(store, p):
            return at.ASKING
    return at.SETTLED


def _all_fixed(store: Store, p: int) -> bool:
    term = store[p + at.FIRST]
    while term < store[p + at.STOP] and size(store, store[term]) == 1:
        term += at.TERM
    return bool(term == store[p + at.STOP])
