"""Suppose a value and see how soon the rules refute it. Each probe starts from a fixpoint and returns to it."""

from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import clip
from puzzlekit.backends.backtracking.layout import Store
from puzzlekit.backends.backtracking.trail import enqueue, record
from puzzlekit.kernels.words import lowest_bit

from . import probing_layout as on
from .propagation_rounds import go_back, is_settled, run_next, run_round, strike

BUILDS_ON = ("puzzlekit.backends.backtracking",)


def probe_all(store: Store, notes: Store, until: int) -> bool:
    """Probe every open value on the present depth, and list the shallowest refutations. False means paused."""
    while notes[on.CURSOR] < notes[on.ANSWERS_STOP]:
        if store[at.CLOCK] >= until:
            return False
        x = notes[notes[on.CURSOR]]
        notes[on.CURSOR] += 1
        bits = store[x + at.BITS]
        rest = bits if bits != at.WIDE and bits & bits - 1 else 0
        while rest:
            _try(store, notes, x, store[x + at.LOW] + lowest_bit(rest))
            rest &= rest - 1
    return True


def probe(store: Store, notes: Store, x: int, value: int, depth: int) -> int:
    """The number of changes that it takes to refute the value within the depth's rounds, or 0."""
    rounds = on.SHORT_ROUNDS if depth <= on.SHORT else on.CHAIN_ROUNDS if depth == on.CHAIN else on.LONG_ROUNDS
    outer, mark = store[at.LEVEL_START], store[at.TRAIL_TOP]
    suppose(store, x, value)
    while rounds and not store[at.FAILED] and not is_settled(store, notes):
        run_round(store, notes, True)
        rounds -= 1
    effort: int = (store[at.TRAIL_TOP] - mark) // at.CHANGE if store[at.FAILED] else 0
    go_back(store, notes, mark)
    store[at.LEVEL_START] = outer
    return effort


def pair_refutes(store: Store, notes: Store, x: int, value: int) -> bool:
    """Whether one rule on `x`, with the value supposed, leaves another broken. Only that try stays in the log."""
    tried_couples = False
    for rival in range(store[x + at.RIVALS], store[x + at.VARIABLE + at.RIVALS], 2):
        couple = _is_couple(store, store[rival])
        if not (couple and tried_couples) and _breaks_another(store, notes, x, value, store[rival], store[rival + 1]):
            return True
        tried_couples |= couple
    for watcher in range(store[x + at.WATCHERS], store[x + at.VARIABLE + at.WATCHERS]):
        p = store[watcher]
        if store[p + at.KIND] != at.DIFFERENT and _breaks_another(store, notes, x, value, p, 0):
            return True
    return False


def suppose(store: Store, x: int, value: int) -> None:
    store[at.LEVEL_START], store[at.RUNNING] = store[at.TRAIL_TOP], at.BY_SEARCH
    clip(store, x, value, value)


def _is_couple(store: Store, p: int) -> bool:
    """An all-different of two. To a player, all those of one cell are one rule: its neighbours differ from it."""
    return bool(store[p + at.STOP] - store[p + at.FIRST] == 2 * at.TERM)


def _try(store: Store, notes: Store, x: int, value: int) -> None:
    depth = notes[on.DEPTH]
    effort = probe(store, notes, x, value, depth)
    if not effort:
        return
    if depth == on.SHORT and notes[on.PAIRS_APART] and pair_refutes(store, notes, x, value):
        depth = on.PAIR
    if depth < notes[on.FOUND_DEPTH]:
        notes[on.FOUND_DEPTH], notes[on.FOUND_TOP] = depth, notes[on.ANSWERS_STOP]
    if depth == notes[on.FOUND_DEPTH]:
        found = notes[on.FOUND_TOP]
        notes[found + on.SUPPOSED], notes[found + on.VALUE], notes[found + on.EFFORT] = x, value, effort
        notes[on.FOUND_TOP] = found + on.REFUTATION


def _breaks_another(store: Store, notes: Store, x: int, value: int, p: int, own: int) -> bool:
    outer, mark, logged = store[at.LEVEL_START], store[at.TRAIL_TOP], notes[on.LOG_TOP]
    suppose(store, x, value)
    if own:
        strike(store, notes, p, own)
        for rival in range(store[x + at.RIVALS], store[x + at.VARIABLE + at.RIVALS], 2):
            if _is_couple(store, p) and _is_couple(store, store[rival]):
                strike(store, notes, store[rival], store[rival + 1])
            # An all-different that `x` itself is in would fail by a subset of its own, which is a depth higher.
            record(store, store[rival] + at.ASLEEP, 1, 0)
    else:
        enqueue(store, p)
        run_next(store, notes)
        record(store, p + at.ASLEEP, 1, 0)
    run_round(store, notes, False)
    broken = store[at.FAILED] != 0
    go_back(store, notes, mark)
    store[at.LEVEL_START] = outer
    if not broken:
        notes[on.LOG_TOP] = logged
    return bool(broken)
