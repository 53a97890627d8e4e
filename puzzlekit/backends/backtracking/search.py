"""Depth-first search with propagation, over a batch of jobs that differ only in givens.

Each choice splits a domain in two. Answers are chosen before helpers, so dropping the choices of helpers at a solution
finds each answer once.
"""

import numpy as np

from puzzlekit.kernels import kernel
from puzzlekit.kernels.primitives import as_pointer

from . import layout as at
from .cages import propagate_cage
from .differences import propagate_chain, propagate_difference
from .domains import clip, ends, exclude, size
from .fixpoint import PIECE_PROPAGATORS, propagate
from .hall_sets import is_refuted
from .layout import Store
from .lookahead import look_ahead
from .restarts import is_lost, note_failure, random_below, random_value
from .trail import enqueue, record, undo

# What is reported of each job.
SOLUTIONS, NODES, DECIDED, REPORT = range(4)
LARGE = 2**20


@kernel(example=lambda: (*[np.zeros(1, np.int64)] * 5, 0, 0), rare=PIECE_PROPAGATORS)
def search(memory: Store, start: Store, givens: Store, reports: Store, found: Store, declared: int, until: int) -> int:
    """Work until the tick `until`, or until `found` is full. Each job begins from a copy of `start`."""
    store = as_pointer(memory)
    while True:
        job = store[at.JOB]
        if store[at.STARTED] < 0:
            _begin(store, as_pointer(givens), job * declared, declared)
        limit = store[at.STARTED] + store[at.ALLOWANCE]
        outcome = _explore(store, as_pointer(found), len(found), declared, min(until, limit))
        if outcome != at.FINISHED and (outcome != at.PAUSED or store[at.CLOCK] < limit):
            return outcome
        reports[job * REPORT + SOLUTIONS], reports[job * REPORT + NODES] = store[at.SOLUTIONS], store[at.NODES]
        reports[job * REPORT + DECIDED] = 1 if outcome == at.FINISHED else 0
        if (job + 1) * REPORT == len(reports):
            return at.FINISHED
        store[at.JOB] = job + 1
        fresh = as_pointer(start)
        for address in range(at.STARTED, len(start)):
            store[address] = fresh[address]


def _begin(store: Store, givens: Store, row: int, declared: int) -> None:
    store[at.STARTED] = store[at.CLOCK]
    for number in range(declared):
        if givens[row + number] != at.FREE:
            clip(store, at.REGISTERS + number * at.VARIABLE, givens[row + number], givens[row + number])
    for place in range(store[at.PRESET], store[at.OPEN]):
        x = store[place]
        record(store, x + at.BITS, store[x + at.BITS], store[x + at.BITS])  # so that its rivals hear of it


def _explore(store: Store, found: Store, room: int, declared: int, until: int) -> int:
    while True:
        if store[at.CLOCK] >= until or (store[at.STORED] + 1) * declared > room:
            return at.PAUSED
        outcome = propagate(store, until)
        if outcome == at.DELEGATED:
            _run_delegated(store, store[at.RUNNING])
            continue
        if outcome != at.SETTLED or store[at.GOAL] == at.SETTLE:
            return outcome
        if store[at.GOAL] == at.PROBE:
            return look_ahead(store, until)
        if store[at.FAILED]:
            _blame(store, store[at.FAILED])
            note_failure(store)
        elif store[at.TRAIL_TOP] > store[at.TRAIL_LIMIT]:
            return at.CRAMPED
        elif is_refuted(store):
            continue
        elif is_lost(store):
            _restart(store)
            continue
        else:
            x = _choose(store)
            if x:
                _branch(store, x)
                continue
            _accept(store, found, declared)
        if store[at.FRAME_TOP] == store[at.FRAMES] or store[at.SOLUTIONS] >= store[at.WANTED]:
            return at.FINISHED
        _backtrack(store)


def _run_delegated(store: Store, p: int) -> None:
    """These stay out of `propagate`, so that the kernels of hints need not compile them."""
    if store[p + at.KIND] == at.DIFFERENCE:
        propagate_difference(store, p)
    elif store[p + at.KIND] == at.CAGE:
        propagate_cage(store, p)
    else:
        propagate_chain(store, p)


def _choose(store: Store) -> int:
    """dom/wdeg: the open variable with the smallest domain for its count of failures, or 0 if none is open.

    Fixed ones are swapped out of the list.
    """
    best, best_rank, best_size, best_weight = 0, 2, 0, 0
    place, stop = store[at.OPEN], store[at.OPEN_STOP]
    store[at.CLOCK] += stop - place
    while place < stop:
        x = store[place]
        values = min(size(store, x), LARGE)
        if values == 1:
            stop -= 1
            store[place], store[stop] = store[stop], x
            continue
        place += 1
        lead = best_rank - store[x + at.RANK] or best_size * store[x + at.WEIGHT] - values * best_weight or best - x
        if lead > 0:
            best, best_rank, best_size, best_weight = x, store[x + at.RANK], values, store[x + at.WEIGHT]
    store[at.OPEN_STOP] = stop
    return best


def _branch(store: Store, x: int) -> None:
    """Try one value, or one half of a domain that is only bounds, and keep the rest for later.

    The value is at one end of the domain until the search has restarted, and from then on it is drawn at random.
    """
    low, high = ends(store, x)
    is_listed = store[x + at.BITS] != at.WIDE or store[x + at.SIZE] != 0
    extra = 0 if is_listed else (high - low) // 2
    frame = store[at.FRAME_TOP]
    store[at.FRAME_TOP] = frame + at.FRAME
    store[frame + at.CHOSEN] = x
    store[frame + at.OUTER_START], store[frame + at.OUTER_OPEN] = store[at.LEVEL_START], store[at.OPEN_STOP]
    store[at.LEVEL_START] = store[at.TRAIL_TOP]
    if store[at.RANDOM] and is_listed and store[x + at.BITS] != at.EITHER:
        low = high = random_value(store, x)
        other_low, other_high = low, low - 1
    elif random_below(store, 2) if store[at.RANDOM] and not is_listed else store[x + at.DOWNWARD]:
        other_low, other_high, low = low, high - extra - 1, high - extra
    else:
        other_low, other_high, high = low + extra + 1, high, low + extra
    store[frame + at.OTHER_LOW], store[frame + at.OTHER_HIGH] = other_low, other_high
    _restrict(store, x, low, high)


def _restart(store: Store) -> None:
    """Undo every open choice. The weights stay, and so do the values that were refuted with no choice open."""
    while store[at.FRAME_TOP] > store[at.FRAMES]:
        undo(store, store[at.LEVEL_START])
        _pop(store)


def _backtrack(store: Store) -> None:
    """Undo the latest choice and take its other branch, which leaves nothing of it to come back to."""
    undo(store, store[at.LEVEL_START])
    frame = _pop(store)
    _restrict(store, store[frame + at.CHOSEN], store[frame + at.OTHER_LOW], store[frame + at.OTHER_HIGH])
    if store[at.GOAL] == at.IMPROVE:
        enqueue(store, store[at.OBJECTIVE])


def _pop(store: Store) -> int:
    frame: int = store[at.FRAME_TOP] - at.FRAME
    store[at.FRAME_TOP] = frame
    store[at.LEVEL_START], store[at.OPEN_STOP] = store[frame + at.OUTER_START], store[frame + at.OUTER_OPEN]
    return frame


def _restrict(store: Store, x: int, low: int, high: int) -> None:
    store[at.RUNNING] = at.BY_SEARCH
    if low > high:
        exclude(store, x, low)
    else:
        clip(store, x, low, high)
    if size(store, x) == 1:
        store[at.NODES] += 1
        store[at.CLOCK] += at.STEP


def _blame(store: Store, p: int) -> None:
    if p != at.BY_SEARCH:
        for term in range(store[p + at.FIRST], store[p + at.STOP], at.TERM):
            store[store[term] + at.WEIGHT] += 1


def _accept(store: Store, found: Store, declared: int) -> None:
    store[at.SOLUTIONS] += 1
    if store[at.GOAL] != at.COUNT:
        row = store[at.STORED] * declared
        store[at.STORED] += 1
        for number in range(declared):
            found[row + number] = ends(store, at.REGISTERS + number * at.VARIABLE)[0]
    if store[at.GOAL] == at.IMPROVE:
        p, cost = store[at.OBJECTIVE], 0
        for term in range(store[p + at.FIRST], store[p + at.STOP], at.TERM):
            cost += store[term + at.NUMBER] * ends(store, store[term])[0]
        store[p + at.CONSTANT], store[p + at.ASLEEP] = cost - 1, 0
        return
    while store[at.FRAME_TOP] > store[at.FRAMES]:
        if store[store[store[at.FRAME_TOP] - at.FRAME + at.CHOSEN] + at.RANK] <= 0:
            break
        _pop(store)
