"""The propagator for a cage: variables that all differ and have a given sum.

The data is the sets of values that have the sum, as bitsets, and the constant is their number. Then come the number of
onlookers and a pair for each: a variable outside the cage, and a bitset of the terms that it must differ from. Every
variable here has its values counted from 0.
"""

from . import layout as at
from .domains import narrow
from .layout import BITS, TERM, Store
from .trail import fail, record


def propagate_cage(store: Store, p: int) -> None:
    """Keep the values of the sets that still fit. A value that all those sets have must go somewhere in the cage."""
    first, stop, data, supported = store[p + at.FIRST], store[p + at.STOP], store[p + at.DATA], store[at.SCRATCH]
    placed = offered = 0
    for term in range(first, stop, TERM):
        bits = store[store[term] + BITS]
        store[supported + term - first] = 0
        offered |= bits
        placed |= 0 if bits & bits - 1 else bits
    required = -1
    for entry in range(data, data + store[p + at.CONSTANT]):
        values = store[entry]
        if not values & ~offered and not placed & ~values and _support(store, first, stop, values):
            required &= values
    store[at.CLOCK] += store[p + at.CONSTANT]
    if required < 0:
        fail(store)
        return
    once = twice = 0
    for term in range(first, stop, TERM):
        bits = store[supported + term - first]
        twice |= once & bits
        once |= bits
    for term in range(first, stop, TERM):
        bits = store[supported + term - first]
        lonely = bits & required & ~twice
        narrow(store, store[term], (0 if lonely & lonely - 1 else lonely) if lonely else bits)
    if placed == offered:
        record(store, p + at.ASLEEP, 1, 0)
    _point(store, p, required & twice)


def _support(store: Store, first: int, stop: int, values: int) -> bool:
    """Note what each term can take from one set. A term with one choice in it takes that away from the others."""
    forced = 0
    for term in range(first, stop, TERM):
        own = store[store[term] + BITS] & values
        if not own & own - 1:
            if not own or own & forced:
                return False
            forced |= own
    for term in range(first, stop, TERM):
        own = store[store[term] + BITS] & values
        if own & own - 1 and not own & ~forced:
            return False
    for term in range(first, stop, TERM):
        own = store[store[term] + BITS] & values
        store[store[at.SCRATCH] + term - first] |= own & ~forced if own & own - 1 else own
    return True


def _point(store: Store, p: int, required: int) -> None:
    """A value that the cage must hold is denied to an outside variable that differs from every term that has it."""
    first, onlookers = store[p + at.FIRST], store[p + at.DATA] + store[p + at.CONSTANT] + 1
    while required:
        value, holders = required & -required, 0
        required ^= value
        for term in range(first, store[p + at.STOP], TERM):
            holders |= (1 if store[store[term] + BITS] & value else 0) << (term - first) // TERM
        store[at.CLOCK] += store[onlookers - 1]
        for pair in range(onlookers, onlookers + 2 * store[onlookers - 1], 2):
            if not holders & ~store[pair + 1]:
                narrow(store, store[pair], ~value)
