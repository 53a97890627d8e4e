"""Propagators for differences: gap = upper − lower, and a rising chain whose gaps are all different."""

from puzzlekit.kernels.primitives import lowest_bit

from . import layout as at
from .domains import clip, ends, has, narrow
from .layout import BITS, LOW, TERM, WIDE, WORD, Store
from .trail import record

_FULL_WORD = (1 << WORD) - 1


def propagate_difference(store: Store, p: int) -> None:
    """The terms are the gap, the upper and the lower. Their bounds are narrowed.

    Once one end is fixed, the other also loses the values whose gaps are taken. Passing holes the other way would wake
    many constraints and rule out little.
    """
    first = store[p + at.FIRST]
    gap, upper, lower = store[first], store[first + TERM], store[first + 2 * TERM]
    (least, most), (a, b), (c, d) = ends(store, gap), ends(store, upper), ends(store, lower)
    if least < a - d or most > b - c:
        clip(store, gap, a - d, b - c)
    if a < c + least or b > d + most:
        clip(store, upper, c + least, d + most)
    if c < a - most or d > b - least:
        clip(store, lower, a - most, b - least)
    if a == b and c == d:
        record(store, p + at.ASLEEP, 1, 0)
    elif c == d:
        _keep_shifted(store, upper, gap, c)
    elif a == b:
        _keep_images(store, lower, gap, -1, a)


def _keep_shifted(store: Store, y: int, x: int, shift: int) -> None:
    """Keep the values of y that are x + shift."""
    places = store[x + LOW] + shift - store[y + LOW]
    if store[x + BITS] == WIDE or store[y + BITS] == WIDE or abs(places) >= WORD:
        _keep_images(store, y, x, 1, -shift)
    else:
        up, down = max(places, 0), max(-places, 0)
        narrow(store, y, (store[x + BITS] & _FULL_WORD >> up) << up >> down)


def _keep_images(store: Store, x: int, y: int, sign: int, shift: int) -> None:
    """If x is a bitset, keep the values v for which y has sign × v + shift."""
    rest, kept = store[x + BITS], 0
    if rest == WIDE:
        return
    while rest:
        kept |= rest & -rest if has(store, y, sign * (store[x + LOW] + lowest_bit(rest)) + shift) else 0
        rest &= rest - 1
    narrow(store, x, kept)


def propagate_chain(store: Store, p: int) -> None:
    """The terms are a mark, a gap, the next mark and so on. The gaps are positive and all different.

    Each mark is kept far enough from each end of the chain for the gaps between them to fit.
    """
    first, last = store[p + at.FIRST], store[p + at.STOP] - TERM
    _keep_apart(store, last, first, -TERM)
    _keep_apart(store, first, last, TERM)


def _keep_apart(store: Store, start: int, stop: int, step: int) -> None:
    """Walk away from one end. The open gaps so far need at least the smallest values that any of them has."""
    low, high = ends(store, store[start])
    fixed = open_gaps = values = 0
    for term in range(start + step, stop, 2 * step):
        gap = store[term]
        least, most = ends(store, gap)
        if least < 1:
            clip(store, gap, 1, most)
            least = 1
        if least >= most:
            fixed += least
        else:
            open_gaps += 1
            values |= _small_values(store, gap, least)
        span, rest = fixed, values
        for _ in range(open_gaps):
            span += lowest_bit(rest) if rest else WORD
            rest &= rest - 1
        store[at.CLOCK] += open_gaps
        if step > 0:
            clip(store, store[term + step], low + span, at.HUGE)
        else:
            clip(store, store[term + step], -at.HUGE, high - span)


def _small_values(store: Store, x: int, least: int) -> int:
    """A bitset, counted from 0, that has every value of x below WORD."""
    origin: int = store[x + LOW]
    if least >= WORD:
        return 0
    if store[x + BITS] == WIDE:
        return _FULL_WORD >> least << least
    bits: int = store[x + BITS]
    return (bits & _FULL_WORD >> origin) << origin if origin >= 0 else bits >> -origin
