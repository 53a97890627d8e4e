"""Reading and narrowing domains.

A narrow domain is a bitset. A wide one is its bounds, perhaps with a list of holes, and turns narrow as soon as it
can. Without that list it cannot lose a value from the middle, so no propagator may count on `exclude` having worked.
"""

from puzzlekit.kernels.primitives import bit_count, bit_length, lowest_bit

from . import layout as at
from .layout import BITS, HIGH, LOW, WIDE, WORD, Store
from .trail import fail, record, wake

# A record of the values that a propagator has found support for.
SUPPORTED_BITS, SUPPORTED_LOW, SUPPORTED_HIGH, SUPPORT = range(4)


def ends(store: Store, x: int) -> tuple[int, int]:
    bits, low = store[x + BITS], store[x + LOW]
    if bits == WIDE:
        return low, store[x + HIGH]
    return low + lowest_bit(bits), low + bit_length(bits) - 1


def size(store: Store, x: int) -> int:
    bits = store[x + BITS]
    return bit_count(bits) if bits != WIDE else store[x + at.SIZE] or store[x + HIGH] - store[x + LOW] + 1


def has(store: Store, x: int, value: int) -> bool:
    bits, place = store[x + BITS], value - store[x + LOW]
    if bits != WIDE:
        return bool(0 <= place < WORD and bits >> place & 1)
    return bool(place >= 0 and value <= store[x + HIGH] and not _is_hole(store, x, value))


def narrow(store: Store, x: int, allowed: int) -> None:
    """Keep only the `allowed` bits of a narrow variable."""
    bits = store[x + BITS] & allowed
    if not bits:
        fail(store)
    elif bits != store[x + BITS]:
        record(store, x + BITS, bits, bits)


def clip(store: Store, x: int, low: int, high: int) -> None:
    """Keep only the values from `low` to `high`."""
    least, most = ends(store, x)
    low, high = max(low, least), min(high, most)
    if low > high:
        fail(store)
    elif store[x + BITS] != WIDE:
        narrow(store, x, (2 << high - store[x + LOW]) - (1 << low - store[x + LOW]))
    elif low != least or high != most:
        _clip_wide(store, x, low, high)


def exclude(store: Store, x: int, value: int) -> None:
    if not has(store, x, value):
        return
    low, high = store[x + LOW], store[x + HIGH]
    if store[x + BITS] != WIDE:
        narrow(store, x, ~(1 << value - low))
    elif value in (low, high):
        _clip_wide(store, x, low + (value == low), high - (value == high))
    elif store[x + at.SIZE]:
        _save_bounds(store, x)
        record(store, store[x + at.HOLES] + value, 1, 0)
        store[x + at.SIZE] -= 1
        wake(store, x, 0)


def clear_support(store: Store, supports: int, x: int) -> None:
    store[supports + SUPPORTED_BITS] = WIDE if store[x + BITS] == WIDE else 0
    store[supports + SUPPORTED_LOW], store[supports + SUPPORTED_HIGH] = at.HUGE, -at.HUGE


def support(store: Store, supports: int, x: int, value: int) -> None:
    """Note that `value`, which the variable has, is part of some way to satisfy the constraint."""
    if store[supports + SUPPORTED_BITS] != WIDE:
        store[supports + SUPPORTED_BITS] |= 1 << value - store[x + LOW]
    else:
        store[supports + SUPPORTED_LOW] = min(store[supports + SUPPORTED_LOW], value)
        store[supports + SUPPORTED_HIGH] = max(store[supports + SUPPORTED_HIGH], value)


def keep_supported(store: Store, supports: int, x: int) -> None:
    if store[supports + SUPPORTED_BITS] != WIDE:
        narrow(store, x, store[supports + SUPPORTED_BITS])
    else:
        clip(store, x, store[supports + SUPPORTED_LOW], store[supports + SUPPORTED_HIGH])


def _is_hole(store: Store, x: int, value: int) -> bool:
    return bool(store[x + at.SIZE] and store[store[x + at.HOLES] + value])


def _clip_wide(store: Store, x: int, low: int, high: int) -> None:
    left = 0
    if store[x + at.SIZE]:
        first, last = high, low
        for value in range(low, high + 1):
            if not _is_hole(store, x, value):
                first, last, left = min(first, value), value, left + 1
        if not left:
            fail(store)
            return
        low, high = first, last
    _save_bounds(store, x)
    store[x + LOW], store[x + HIGH], store[x + at.SIZE] = low, high, left
    if high - low >= WORD:
        wake(store, x, 0)
        return
    bits = 0
    for place in range(high - low + 1):
        if not _is_hole(store, x, low + place):
            bits |= 1 << place
    record(store, x + BITS, bits, bits)
    wake(store, x, 0)  # even an idempotent propagator can do more with a bitset


def _save_bounds(store: Store, x: int) -> None:
    """Once a level is enough, and keeps the trail short while two bounds chase each other."""
    top = store[at.TRAIL_TOP]
    if store[x + at.SAVED] < store[at.LEVEL_START]:
        for field in (LOW, HIGH, at.SIZE, at.SAVED):
            record(store, x + field, store[x + field], 0)
        store[x + at.SAVED] = top
