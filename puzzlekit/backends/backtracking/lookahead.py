"""Failed-literal probing before a search: a Boolean value that propagation alone refutes is removed.

It sweeps the variables to and fro until a sweep removes nothing. A value that follows from a probe that stood would
stand too, so it is skipped for the rest of that sweep. The WEIGHT of a variable, which only a search needs, notes that.
"""

from . import layout as at
from .domains import narrow
from .fixpoint import propagate
from .layout import BITS, EITHER, FALSE, TRUE, Store
from .trail import record, undo


def look_ahead(store: Store, until: int) -> int:
    """Start from a fixpoint. Return SETTLED when it is done or has found a contradiction, or else PAUSED."""
    first, last = at.REGISTERS, store[at.LAST_VARIABLE]
    while not store[at.FAILED]:
        if store[at.CLOCK] >= until:
            return at.PAUSED
        x = store[at.PROBED]
        if not first <= x <= last:
            if store[at.SWEEP] and not store[at.REMOVED]:
                break
            store[at.SWEEP], store[at.REMOVED] = store[at.SWEEP] + 1, 0
            store[at.PROBED] = first if store[at.SWEEP] & 1 else last
            continue
        for value in (FALSE, TRUE):
            if store[x + BITS] == EITHER and not _stood(store, x) & value and _is_refuted(store, x, value):
                store[at.RUNNING], store[at.REMOVED] = at.BY_SEARCH, 1
                narrow(store, x, EITHER - value)
                _settle(store)
        store[at.PROBED] = x + at.VARIABLE if store[at.SWEEP] & 1 else x - at.VARIABLE
    return at.SETTLED


def _stood(store: Store, x: int) -> int:
    """The values of a variable that have stood in this sweep."""
    note: int = -store[x + at.WEIGHT]
    return note & EITHER if note >> 2 == store[at.SWEEP] else 0


def _is_refuted(store: Store, x: int, value: int) -> bool:
    mark = store[at.TRAIL_TOP]
    record(store, at.LEVEL_START, mark, 0)
    store[at.RUNNING] = at.BY_SEARCH
    narrow(store, x, value)
    _settle(store)
    refuted: bool = store[at.FAILED] != 0
    for change in range(mark, mark if refuted else store[at.TRAIL_TOP], at.CHANGE):
        if store[change + at.BEFORE] == EITHER and store[change + at.AFTER]:
            other = store[change + at.ADDRESS]
            store[other + at.WEIGHT] = -(
                store[at.SWEEP] << 2 | _stood(store, other) | store[change + at.AFTER] & EITHER
            )
    undo(store, mark)
    return refuted


def _settle(store: Store) -> None:
    """A predicate that only Python can test is passed over. Bounds that chase each other are cut short."""
    until = store[at.CLOCK] + 4096 * at.STEP
    while propagate(store, until) == at.ASKING:
        pass
