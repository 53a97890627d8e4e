"""Propagators for the constraints that list their cases: element, table and automaton."""

from . import layout as at
from .domains import SUPPORT, clear_support, clip, ends, has, keep_supported, narrow, support
from .layout import BITS, LOW, TERM, WIDE, WORD, Store
from .trail import record

# The data of an automaton: these two, then its accepting states and its moves. A set of states is some words of bits.
WORDS, MOVES, ACCEPTING = range(3)
# A move takes at once all the states of one word that a symbol shifts by the same distance.
SYMBOL, SOURCE, TARGET, STATES, UP, DOWN, MOVE = range(7)


def propagate_element(store: Store, p: int) -> None:
    """result = options[index], where the terms are the index and then the options."""
    index, options, result = store[store[p + at.FIRST]], store[p + at.FIRST] + TERM, store[p + at.RESULT]
    supports, (first, last), (low, high) = store[at.SCRATCH], ends(store, index), ends(store, result)
    clear_support(store, supports, index)
    least, most, reached = at.HUGE, -at.HUGE, 0
    for number in range(first, last + 1):
        option = store[options + number * TERM]
        a, b = ends(store, option)
        shared = _shared_bits(store, result, option) if has(store, index, number) and a <= high and low <= b else 0
        if shared:
            support(store, supports, index, number)
            least, most, reached = min(least, a), max(most, b), reached | shared
    if store[result + BITS] != WIDE:
        narrow(store, result, reached)
    clip(store, result, least, most)
    keep_supported(store, supports, index)
    if first == last:
        option = store[options + first * TERM]
        clip(store, option, low, high)
        if store[option + BITS] != WIDE:
            narrow(store, option, _shared_bits(store, option, result))


def _shared_bits(store: Store, x: int, y: int) -> int:
    """The bits of `x` whose values `y` has too, or all of them if either is wide."""
    shift = store[y + LOW] - store[x + LOW]
    if store[x + BITS] == WIDE or store[y + BITS] == WIDE:
        return WIDE
    if abs(shift) >= WORD:
        return 0
    shared: int = store[x + BITS] & (store[y + BITS] << shift if shift > 0 else store[y + BITS] >> -shift)
    return shared


def propagate_table(store: Store, p: int) -> None:
    """Simple tabular reduction. The data lists the addresses of the cases, and the constant says how many still fit.

    A case that stops fitting is swapped past that count, so restoring the count is enough to bring it back.
    """
    first, cases, supports = store[p + at.FIRST], store[p + at.DATA], store[at.SCRATCH]
    width, fitting = (store[p + at.STOP] - first) // TERM, store[p + at.CONSTANT]
    store[at.CLOCK] += fitting * width
    for column in range(width):
        clear_support(store, supports + column * SUPPORT, store[first + column * TERM])
    for place in range(cases + fitting - 1, cases - 1, -1):
        case, column = store[place], 0
        while column < width and has(store, store[first + column * TERM], store[case + column]):
            column += 1
        if column < width:
            fitting -= 1
            store[place], store[cases + fitting] = store[cases + fitting], case
            continue
        for column in range(width):
            support(store, supports + column * SUPPORT, store[first + column * TERM], store[case + column])
    if fitting != store[p + at.CONSTANT]:
        record(store, p + at.CONSTANT, fitting, 0)
    if not fitting:
        store[at.FAILED] = p
        return
    for column in range(width):
        keep_supported(store, supports + column * SUPPORT, store[first + column * TERM])


def propagate_automaton(store: Store, p: int) -> None:
    """Find the states that each prefix can reach, then walk back keeping those that can still be accepted."""
    first, stop, machine = store[p + at.FIRST], store[p + at.STOP], store[p + at.DATA]
    words, supports = store[machine + WORDS], store[at.SCRATCH]
    moves = machine + ACCEPTING + words
    moves_stop = moves + store[machine + MOVES] * MOVE
    store[at.CLOCK] += (stop - first) * store[machine + MOVES]
    alive = supports + SUPPORT
    layer = alive + words
    for word in range(layer, layer + ((stop - first) // TERM + 1) * words):
        store[word] = 0
    store[layer] = 1
    for term in range(first, stop, TERM):
        for move in range(moves, moves_stop, MOVE):
            leaving = store[layer + store[move + SOURCE]] & store[move + STATES]
            if leaving and has(store, store[term], store[move + SYMBOL]):
                store[layer + words + store[move + TARGET]] |= leaving << store[move + UP] >> store[move + DOWN]
        layer += words
    accepted = 0
    for word in range(words):
        store[layer + word] &= store[machine + ACCEPTING + word]
        accepted |= store[layer + word]
    if not accepted:
        store[at.FAILED] = p
        return
    for term in range(stop - TERM, first - 1, -TERM):
        x, layer = store[term], layer - words
        clear_support(store, supports, x)
        for word in range(words):
            store[alive + word] = 0
        for move in range(moves, moves_stop, MOVE):
            arriving = store[layer + words + store[move + TARGET]] >> store[move + UP] << store[move + DOWN]
            leaving = arriving & store[move + STATES] & store[layer + store[move + SOURCE]]
            if leaving and has(store, x, store[move + SYMBOL]):
                store[alive + store[move + SOURCE]] |= leaving
                support(store, supports, x, store[move + SYMBOL])
        for word in range(words):
            store[layer + word] = store[alive + word]
        keep_supported(store, supports, x)
