"""The trail, which records each change so that it can be undone, and the queues of propagators that changes wake."""

from . import layout as at
from .layout import Store


def record(store: Store, address: int, value: int, after: int) -> None:
    """Write a word in a way that backtracking undoes. `after` repeats the value if it is a variable's BITS."""
    top = store[at.TRAIL_TOP]
    store[top + at.ADDRESS] = address
    store[top + at.BEFORE] = store[address]
    store[top + at.AFTER] = after
    store[top + at.CAUSE] = store[at.RUNNING]
    store[at.TRAIL_TOP] = top + at.CHANGE
    store[address] = value


def undo(store: Store, mark: int) -> None:
    """Go back to the fixpoint at which the top of the trail was `mark`."""
    for change in range(store[at.TRAIL_TOP] - at.CHANGE, mark - 1, -at.CHANGE):
        store[store[change + at.ADDRESS]] = store[change + at.BEFORE]
    store[at.TRAIL_TOP] = store[at.TRAIL_SEEN] = mark
    store[at.FAILED] = 0
    while dequeue(store):
        pass


def fail(store: Store) -> None:
    """Note a contradiction. No domain is ever left empty, so the propagator that is running may safely go on."""
    store[at.FAILED] = store[at.RUNNING]


def enqueue(store: Store, p: int) -> None:
    if store[p + at.QUEUED] | store[p + at.ASLEEP]:
        return
    queue = store[p + at.QUEUE]
    store[p + at.QUEUED], store[p + at.NEXT] = 1, 0
    store[store[queue + 1] + at.NEXT if store[queue] else queue] = p
    store[queue + 1] = p


def dequeue(store: Store) -> int:
    """The next propagator to run, or 0. A slow one waits until no quick one does."""
    queue = at.QUICK_QUEUE if store[at.QUICK_QUEUE] else at.SLOW_QUEUE
    p: int = store[queue]
    if p:
        store[queue], store[p + at.QUEUED] = store[p + at.NEXT], 0
    return p


def wake(store: Store, x: int, cause: int) -> None:
    for watcher in range(store[x + at.WATCHERS], store[x + at.VARIABLE + at.WATCHERS]):
        p = store[watcher]
        if p != cause or not store[p + at.IDEMPOTENT]:
            enqueue(store, p)
