"""Propagation in rounds. In one round each rule hears of the answers that changed in the round before.

Helpers and lowered variables are heard at once, so the number of rounds is the length of a chain that a player sees.
"""

from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import ends, exclude
from puzzlekit.backends.backtracking.fixpoint import propagate
from puzzlekit.backends.backtracking.layout import Store
from puzzlekit.backends.backtracking.trail import dequeue, undo, wake

from . import probing_layout as on

BUILDS_ON = ("puzzlekit.backends.backtracking",)


def run_round(store: Store, notes: Store, striking: bool) -> None:
    first, stop = notes[on.HEARD_ANSWERS], store[at.TRAIL_TOP]
    notes[on.HEARD_ANSWERS] = stop
    for change in range(first, stop, at.CHANGE):
        _hear(store, notes, change, True, striking)
    runs = notes[on.RUNS]
    while not store[at.FAILED]:
        change = notes[on.HEARD_OTHERS]
        if change < store[at.TRAIL_TOP]:
            notes[on.HEARD_OTHERS] = change + at.CHANGE
            _hear(store, notes, change, False, striking)
        elif not is_queued(store):
            return
        elif runs:
            runs -= 1
            run_next(store, notes)
        else:
            dequeue(store)


def is_queued(store: Store) -> bool:
    return bool(store[at.QUICK_QUEUE] | store[at.SLOW_QUEUE])


def is_settled(store: Store, notes: Store) -> bool:
    return bool(notes[on.HEARD_ANSWERS] == store[at.TRAIL_TOP] and not is_queued(store))


def run_next(store: Store, notes: Store) -> None:
    """Run the propagator at the head of the queue and no other. One that only Python can answer rules nothing out."""
    top = store[at.TRAIL_SEEN] = store[at.TRAIL_TOP]
    store[at.RUNNING] = 0
    propagate(store, store[at.CLOCK] + 1)
    if notes[on.LOGGING] and store[at.RUNNING]:
        _log(store, notes, on.RUN, 0, top)


def strike(store: Store, notes: Store, p: int, own: int) -> None:
    """Take the value of one term of an all-different, if it has just one, from the other terms."""
    value, most = ends(store, store[own])
    if value != most or store[p + at.ASLEEP] or store[at.FAILED]:
        return
    top, taken = store[at.TRAIL_TOP], value + store[own + at.NUMBER]
    store[at.RUNNING] = p
    store[at.CLOCK] += store[p + at.STOP] - store[p + at.FIRST]
    for term in range(store[p + at.FIRST], store[p + at.STOP], at.TERM):
        if term != own:
            exclude(store, store[term], taken - store[term + at.NUMBER])
    if notes[on.LOGGING]:
        _log(store, notes, on.STRIKE, own, top)


def go_back(store: Store, notes: Store, mark: int) -> None:
    """Return to the state at which the top of the trail was `mark`, with nothing left to hear."""
    undo(store, mark)
    notes[on.HEARD_ANSWERS] = notes[on.HEARD_OTHERS] = mark


def _hear(store: Store, notes: Store, change: int, answers: bool, striking: bool) -> None:
    x, bits = store[change + at.ADDRESS], store[change + at.AFTER]
    if not bits or bits != store[x + at.BITS]:  # it is no domain, or a later change speaks for this one
        return
    if answers != (x < notes[on.DECLARED_STOP] and store[x + at.HELPER] == 0):
        return
    wake(store, x, store[change + at.CAUSE])
    if striking and not bits & bits - 1:
        for rival in range(store[x + at.RIVALS], store[x + at.VARIABLE + at.RIVALS], 2):
            strike(store, notes, store[rival], store[rival + 1])


def _log(store: Store, notes: Store, kind: int, detail: int, top: int) -> None:
    """A full log drops the move, which can only make a proof go missing."""
    entry = notes[on.LOG_TOP]
    place = entry + on.MOVE + 1
    if place + (store[at.TRAIL_TOP] - top) // at.CHANGE > notes[on.LOG_STOP]:
        return
    for change in range(top, store[at.TRAIL_TOP], at.CHANGE):
        if store[change + at.AFTER]:
            notes[place] = store[change + at.ADDRESS]
            place += 1
    changed = place - (entry + on.MOVE + 1)
    if changed or store[at.FAILED] or notes[on.LOGGING] == on.EVERYTHING:
        notes[entry + on.KIND], notes[entry + on.SUBJECT], notes[entry + on.DETAIL] = kind, store[at.RUNNING], detail
        notes[entry + on.MOVE], notes[on.LOG_TOP] = changed, place
