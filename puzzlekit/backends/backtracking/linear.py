"""result ⇔ Σ number × variable stands in a relation to a constant. For a constraint, the result is always true."""

from puzzlekit.kernels.primitives import bit_length, lowest_bit

from . import layout as at
from .domains import clip, ends, exclude, has, narrow
from .layout import BITS, FALSE, NUMBER, TERM, TRUE, Store
from .trail import fail, record


def propagate_linear(store: Store, p: int) -> None:
    least = most = widest = unknowns = last = seen_bits = 0
    for term in range(store[p + at.FIRST], store[p + at.STOP], TERM):
        x, number = store[term], store[term + NUMBER]
        low, high = ends(store, x)
        small, large = (number * low, number * high) if number > 0 else (number * high, number * low)
        least, most = least + small, most + large
        if low != high:
            widest, unknowns, last = max(widest, large - small), unknowns + 1, term
            seen_bits |= store[x + BITS]
    # How far the sum may rise from its least, and fall from its most, before it passes the constant.
    rise, fall = store[p + at.CONSTANT] - least, most - store[p + at.CONSTANT]
    kind = store[p + at.KIND]
    truth = TRUE if kind == at.SUM else store[store[p + at.RESULT] + BITS]
    if kind == at.AT_MOST:
        if fall <= 0 or rise < 0:
            _conclude(store, p, TRUE if fall <= 0 else FALSE)
        elif truth == TRUE and widest > rise:
            _squeeze(store, p, rise, at.HUGE)
        elif truth == FALSE and widest >= fall:
            _squeeze(store, p, at.HUGE, fall - 1)
        return
    equal, unequal = (FALSE, TRUE) if kind == at.UNEQUAL else (TRUE, FALSE)
    if rise < 0 or fall < 0 or (seen_bits == at.WIDE and rise % _common_factor(store, p)):
        _conclude(store, p, unequal)
    elif not unknowns:
        _conclude(store, p, equal)
    elif unknowns == 1:
        x, number = store[last], store[last + NUMBER]
        value = ends(store, x)[0] + (rise if number > 0 else fall) // abs(number)
        if rise % number or not has(store, x, value):
            _conclude(store, p, unequal)
        elif truth == equal:
            clip(store, x, value, value)
        elif truth == unequal:
            exclude(store, x, value)
    elif truth == equal:
        if widest > min(rise, fall):
            _squeeze(store, p, rise, fall)
        elif widest > 1 and rise < at.WORD:
            _sift(store, p, rise)


def _conclude(store: Store, p: int, truth: int) -> None:
    """The comparison comes out this way whatever happens next."""
    if store[p + at.KIND] != at.SUM:
        narrow(store, store[p + at.RESULT], truth)
    elif truth == FALSE:
        fail(store)
    if p != store[at.OBJECTIVE]:  # whose constant goes on falling
        record(store, p + at.ASLEEP, 1, 0)


def _squeeze(store: Store, p: int, rise: int, fall: int) -> None:
    """No one term may rise or fall by more than the whole sum may."""
    for term in range(store[p + at.FIRST], store[p + at.STOP], TERM):
        x, number = store[term], store[term + NUMBER]
        low, high = ends(store, x)
        up, down = (rise, fall) if number > 0 else (fall, rise)
        span = abs(number) * (high - low)
        if span > up or span > down:
            clip(store, x, high - min(down, span) // abs(number), low + min(up, span) // abs(number))


def _sift(store: Store, p: int, rise: int) -> None:
    """Keep only values that are part of a solution, when the terms must rise by less than a word in all.

    Bit k of `reached` says that the terms so far can rise by k together, and bit k of `needed` that the later terms
    can make up the rest from k.
    """
    first, stop, before = store[p + at.FIRST], store[p + at.STOP], store[at.SCRATCH]
    reached = 1
    for term in range(first, stop, TERM):
        store[before + term - first] = reached
        bits, sums = store[store[term] + BITS], 0
        rest = bits
        while rest:
            sums |= reached << _rise(bits, lowest_bit(rest), store[term + NUMBER])
            rest &= rest - 1
        reached = sums & (2 << rise) - 1
    needed = 1 << rise
    for term in range(stop - TERM, first - 1, -TERM):
        bits, sums, kept = store[store[term] + BITS], 0, 0
        rest = bits
        while rest:
            fitting = needed >> _rise(bits, lowest_bit(rest), store[term + NUMBER]) & store[before + term - first]
            sums |= fitting
            kept |= rest & -rest if fitting else 0
            rest &= rest - 1
        narrow(store, store[term], kept)
        needed = sums


def _rise(bits: int, place: int, number: int) -> int:
    """How far above its least a term is, with its variable at one place of its bitset."""
    return number * (place - (lowest_bit(bits) if number > 0 else bit_length(bits) - 1))


def _common_factor(store: Store, p: int) -> int:
    """Of the open terms. Bounds alone would take for ever to see that 2x = 2y + 1 has no solution."""
    factor = 0
    for term in range(store[p + at.FIRST], store[p + at.STOP], TERM):
        low, high = ends(store, store[term])
        other = abs(store[term + NUMBER]) if low != high else 0
        while other and factor != 1:
            factor, other = other, factor % other
    return factor
