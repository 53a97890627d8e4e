"""The propagators for all-different, which says that no two of variable + offset are equal."""

from puzzlekit.kernels.primitives import bit_count, lowest_bit

from . import layout as at
from .domains import exclude, narrow
from .layout import BITS, LOW, NUMBER, TERM, WIDE, WORD, Store
from .trail import fail


def strike_from_rivals(store: Store, x: int) -> None:
    """Naked singles: a variable that has just been fixed takes its value from all that must differ from it."""
    value = store[x + LOW] + lowest_bit(store[x + BITS])
    for rival in range(store[x + at.RIVALS], store[x + at.VARIABLE + at.RIVALS], 2):
        p, own = store[rival], store[rival + 1]
        if store[p + at.ASLEEP]:
            continue
        store[at.RUNNING] = p
        store[at.CLOCK] += store[p + at.STOP] - store[p + at.FIRST]
        taken = value + store[own + NUMBER]
        for term in range(store[p + at.FIRST], store[p + at.STOP], TERM):
            y = store[term]
            bits, place = store[y + BITS], taken - (store[term + NUMBER] + store[y + LOW])
            if bits == WIDE:
                exclude(store, y, taken - store[term + NUMBER])
            elif 0 <= place < WORD and bits >> place & 1 and term != own:
                narrow(store, y, ~(1 << place))
        if store[at.FAILED]:
            return


def propagate_different(store: Store, p: int) -> None:
    """Hidden singles: with no value to spare, one that only one variable can take is that variable's.

    This runs only on terms whose values all fit in one word, counted from the constant.
    """
    first, stop, origin = store[p + at.FIRST], store[p + at.STOP], store[p + at.CONSTANT]
    once = twice = fixed = 0
    for term in range(first, stop, TERM):
        x = store[term]
        values = store[x + BITS] << store[x + LOW] + store[term + NUMBER] - origin
        twice |= once & values
        once |= values
        fixed |= 0 if values & values - 1 else values
    spare, lonely = bit_count(once) - (stop - first) // TERM, once & ~twice & ~fixed
    if spare < 0:
        fail(store)
    elif lonely and not spare:
        for term in range(first, stop, TERM):
            x = store[term]
            own = store[x + BITS] & lonely >> store[x + LOW] + store[term + NUMBER] - origin
            if own:
                narrow(store, x, 0 if own & own - 1 else own)
