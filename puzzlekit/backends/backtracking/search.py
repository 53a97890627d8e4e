"""Depth-first search with propagation, over a batch of jobs that differ only in givens.

Each choice splits a domain in two. Answers are chosen before helpers, so dropping the choices of helpers at a solution
finds each answer once.
"""

import numpy as np

from puzzlekit.kernels import kernel
from puzzlekit.kernels.primitives import as_pointer

from . import layout as at
from .domains import clip, ends, size
from .fixpoint import propagate
from .layout import Store
from .trail import enqueue, record, undo

# What is reported of each job.
SOLUTIONS, NODES, DECIDED, REPORT = range(4)
LARGE = 2**20


@kernel(example=lambda: (*[np.zeros(1, np.int64)] * 5, 0, 0))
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
        if outcome != at.SETTLED or store[at.GOAL] == at.SETTLE:
            return outcome
        if store[at.FAILED]:
            _blame(store, store[at.FAILED])
        elif store[at.TRAIL_TOP] > store[at.TRAIL_LIMIT]:
            return at.CRAMPED
        else:
            x = _choose(store)
            if x:
                _branch(store, x)
                continue
            _accept(store, found, declared)
        if store[at.FRAME_TOP] == store[at.FRAMES] or store[at.SOLUTIONS] >= store[at.WANTED]:
            return at.FINISHED
        _backtrack(store)


def _choose(store: Store) -> int:
    """The open variable with the fewest values for its weight, or 0. Fixed ones are swapped out of the list."""
    best, best_helper, best_size, best_weight = 0, 2, 0, 0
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
        lead = best_helper - store[x + at.HELPER] or best_size * store[x + at.WEIGHT] - values * best_weight or best - x
        if lead > 0:
            best, best_helper, best_size, best_weight = x, store[x + at.HELPER], values, store[x + at.WEIGHT]
    store[at.OPEN_STOP] = stop
    return best


def _branch(store: Store, x: int) -> None:
    """Try the value at one end, or one half of a domain that is only bounds, and keep the rest for later."""
    low, high = ends(store, x)
    extra = (high - low) // 2 if store[x + at.BITS] == at.WIDE and not store[x + at.SIZE] else 0
    frame = store[at.FRAME_TOP]
    store[at.FRAME_TOP] = frame + at.FRAME
    store[frame + at.CHOSEN] = x
    store[frame + at.OUTER_START], store[frame + at.OUTER_OPEN] = store[at.LEVEL_START], store[at.OPEN_STOP]
    store[at.LEVEL_START] = store[at.TRAIL_TOP]
    if store[x + at.DOWNWARD]:
        store[frame + at.OTHER_LOW], store[frame + at.OTHER_HIGH] = low, high - extra - 1
        _restrict(store, x, high - extra, high)
    else:
        store[frame + at.OTHER_LOW], store[frame + at.OTHER_HIGH] = low + extra + 1, high
        _restrict(store, x, low, low + extra)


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
    while (
        store[at.FRAME_TOP] > store[at.FRAMES] and store[store[store[at.FRAME_TOP] - at.FRAME + at.CHOSEN] + at.HELPER]
    ):
        _pop(store)
