"""Refute a position in which some variables of an all-different have too few values between them.

Such a set violates Hall's condition, and exists exactly when no matching gives every variable its own value. Search and
clause learning both take exponential time to find that out. A matching costs far more than a node does, so one group
is checked now and then, in turn. After a refutation the same group is checked again at once, which takes the search
straight back to the choice that was at fault.
"""

from . import layout as at
from .domains import ends, has
from .layout import NUMBER, TERM, Store

FIRST_CHECK = 200 * at.STEP
LARGEST_GROUP = 128
RARITY = 100
"""After a check that refutes nothing, the search works so many times as long before the next."""

# What is kept for each term.
MATCHED, PARENT, QUEUED, ENTRY = range(4)
UNSEEN, NOBODY = -2, -1


def is_refuted(store: Store) -> bool:
    """Check the next group if that is due, and note a contradiction if it has no matching."""
    began, count = store[at.CLOCK], store[at.PRESET] - store[at.GROUPS]
    if not store[at.PATIENCE] or not count or began - store[at.STARTED] < FIRST_CHECK + store[at.CHECK_DUE]:
        return False
    p = store[store[at.GROUPS] + store[at.CHECKS] % count]
    for number in range((store[p + at.STOP] - store[p + at.FIRST]) // TERM):
        if not _augment(store, store[p + at.FIRST], number):
            store[at.FAILED] = p
            return True
    store[at.CHECKS] += 1
    store[at.CHECK_DUE] = began - store[at.STARTED] - FIRST_CHECK + RARITY * (store[at.CLOCK] - began + at.STEP // 4)
    return False


def _augment(store: Store, first: int, newcomer: int) -> bool:
    """Match one more term, by a breadth-first search for an augmenting path through those before it."""
    entries = store[at.SCRATCH]
    for number in range(newcomer):
        store[entries + ENTRY * number + PARENT] = UNSEEN
    store[entries + ENTRY * newcomer + PARENT], store[entries + QUEUED] = NOBODY, newcomer
    head, tail = 0, 1
    while head < tail:
        number = store[entries + ENTRY * head + QUEUED]
        head += 1
        x, offset = store[first + TERM * number], store[first + TERM * number + NUMBER]
        low, high = ends(store, x)
        for value in range(low, high + 1):
            if not has(store, x, value):
                continue
            owner = _owner(store, newcomer, value + offset)
            if owner == NOBODY:
                _shift_along(store, number, value + offset)
                return True
            if store[entries + ENTRY * owner + PARENT] == UNSEEN:
                store[entries + ENTRY * owner + PARENT], store[entries + ENTRY * tail + QUEUED] = number, owner
                tail += 1
    return False


def _owner(store: Store, count: int, value: int) -> int:
    store[at.CLOCK] += 4 + count
    for number in range(count):
        if store[store[at.SCRATCH] + ENTRY * number + MATCHED] == value:
            return number
    return NOBODY


def _shift_along(store: Store, number: int, value: int) -> None:
    """Give a term a free value, and its old one to the term that wanted that, and so on back to the newcomer."""
    while number != NOBODY:
        entry = store[at.SCRATCH] + ENTRY * number
        store[entry + MATCHED], value = value, store[entry + MATCHED]
        number = store[entry + PARENT]
