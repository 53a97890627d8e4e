"""Failed-literal probing: suppose a value, and see how soon the rules refute it.

Each probe starts from a fixpoint and returns to it.
"""

from puzzlekit.backends.engine import operations as engine
from puzzlekit.backends.engine.operations import Store
from puzzlekit.kernels.primitives import lowest_bit

from . import probing_layout as on
from .propagation_rounds import go_back, is_settled, log_move, run_round, strike

BUILDS_ON = ("puzzlekit.backends.engine",)


def probe_all(store: Store, work: Store, until: int) -> bool:
    """Probe every open value at the present depth, and list the refutations. False means paused."""
    while work[on.CURSOR] < work[on.ANSWERS_STOP]:
        if engine.ticks(store) >= until:
            return False
        variable = work[work[on.CURSOR]]
        work[on.CURSOR] += 1
        base, bits = engine.supposable(store, variable)
        rest = 0 if engine.is_fixed(store, variable) else bits
        while rest:
            _list_if_refuted(store, work, variable, base + lowest_bit(rest))
            rest &= rest - 1
    return True


def probe(store: Store, work: Store, variable: int, value: int, limit: int) -> tuple[int, int]:
    """The rounds and the changes that it takes to refute the value, or two zeros if it stands for `limit` rounds."""
    mark, rounds = engine.checkpoint(store), 0
    engine.assume(store, variable, value)
    while rounds < limit and not engine.failed(store) and not is_settled(store, work):
        run_round(store, work, True)
        rounds += 1
    effort = (engine.now(store) - mark) // engine.CHANGE if engine.failed(store) else 0
    go_back(store, work, mark)
    return rounds if effort else 0, effort


def pair_refutes(store: Store, work: Store, variable: int, value: int) -> bool:
    """Whether, with the value supposed, one rule on the variable leaves another broken. Only that try is logged."""
    tried_neighbours = False
    for group in range(engine.group_count(store, variable)):
        neighbour = _is_neighbour(store, variable, group)
        if not (neighbour and tried_neighbours) and _breaks_another(store, work, variable, value, 0, group):
            return True
        tried_neighbours |= neighbour
    constraint, place = engine.other_constraint(store, variable, 0)
    while constraint:
        if _breaks_another(store, work, variable, value, constraint, 0):
            return True
        constraint, place = engine.other_constraint(store, variable, place)
    return False


def _is_neighbour(store: Store, variable: int, group: int) -> bool:
    """Whether the group has just two cells. To a player all those are one rule: a cell differs from its neighbours."""
    return engine.term_count(store, engine.group_constraint(store, variable, group)) == 2


def _list_if_refuted(store: Store, work: Store, variable: int, value: int) -> None:
    """A refutation that takes fewer rounds than those listed replaces them, unless they are all ENOUGH."""
    rounds, effort = probe(store, work, variable, value, work[on.LIMIT])
    if effort and (work[on.DEPTH] != on.PAIR or pair_refutes(store, work, variable, value)):
        if max(rounds, work[on.ENOUGH]) < work[on.LIMIT]:
            work[on.LIMIT], work[on.FOUND_TOP] = max(rounds, work[on.ENOUGH]), work[on.ANSWERS_STOP]
        found = work[on.FOUND_TOP]
        work[found + on.VARIABLE], work[found + on.VALUE], work[found + on.EFFORT] = variable, value, effort
        work[on.FOUND_TOP] = found + on.REFUTATION


def _breaks_another(store: Store, work: Store, variable: int, value: int, constraint: int, group: int) -> bool:
    """Apply the constraint, or if it is 0 the group, to the supposed value, and see whether the next round fails."""
    mark, logged = engine.checkpoint(store), work[on.LOG_TOP]
    engine.assume(store, variable, value)
    if constraint:
        since = engine.now(store)
        if engine.propagate(store, constraint) and work[on.LOGGING]:
            log_move(store, work, since, on.RUN, constraint, 0)
        engine.suspend(store, constraint)
    else:
        strike(store, work, variable, group)
        for other in range(engine.group_count(store, variable)):
            if _is_neighbour(store, variable, group) and _is_neighbour(store, variable, other):
                strike(store, work, variable, other)
            # One of the variable's own groups could only fail by a naked or hidden subset, which is one depth more.
            engine.suspend(store, engine.group_constraint(store, variable, other))
    run_round(store, work, False)
    broken = engine.failed(store)
    go_back(store, work, mark)
    if not broken:
        work[on.LOG_TOP] = logged
    return broken
