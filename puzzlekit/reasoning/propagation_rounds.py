"""Propagation in rounds. In one round, each rule reacts to the answers that changed in the round before.

Changes to other variables are passed on at once, so the number of rounds is the length of the chain that a player sees.
"""

from puzzlekit.backends.engine import operations as engine
from puzzlekit.backends.engine.operations import Store

from . import probing_layout as on

BUILDS_ON = ("puzzlekit.backends.engine",)


def run_round(store: Store, work: Store, striking: bool) -> None:
    """With `striking`, a variable that has become fixed also takes its value from the others in its groups."""
    first, stop = work[on.ANSWERS_SEEN], engine.now(store)
    work[on.ANSWERS_SEEN] = stop
    for mark in range(first, stop, engine.CHANGE):
        _pass_on(store, work, mark, 1, striking)
    runs = work[on.RUNS]
    while not engine.failed(store):
        mark = work[on.OTHERS_SEEN]
        if mark < engine.now(store):
            work[on.OTHERS_SEEN] = mark + engine.CHANGE
            _pass_on(store, work, mark, 0, striking)
        elif runs and engine.is_waiting(store):
            runs -= 1
            if work[on.LAST_ONLY] and engine.skip_if_open(store, 2):
                continue
            constraint = engine.propagate_next(store)
            if constraint and work[on.LOGGING]:
                log_move(store, work, mark, on.RUN, constraint, 0)
        else:
            engine.clear_waiting(store)
            return


def survey(store: Store, work: Store) -> None:
    """Propagate all that a player does not see. A constraint that would do more is only logged, as an offer."""
    runs = work[on.RUNS]
    while not engine.failed(store):
        mark = work[on.OTHERS_SEEN]
        if mark < engine.now(store):
            work[on.OTHERS_SEEN] = mark + engine.CHANGE
            _pass_on(store, work, mark, 0, True)
            _pass_on(store, work, mark, 1, False)
        elif runs and engine.is_waiting(store):
            runs -= 1
            _try_next(store, work)
        else:
            break
    engine.clear_waiting(store)
    work[on.ANSWERS_SEEN] = engine.now(store)


def _try_next(store: Store, work: Store) -> None:
    mark = engine.checkpoint(store)
    constraint = engine.propagate_next(store)
    is_idle = engine.now(store) == mark + engine.CHANGE and not engine.failed(store)
    is_offer = not is_idle and not engine.failed(store) and _is_seen(store, work, mark, constraint)
    if is_offer:
        log_move(store, work, mark, on.OFFER, constraint, 0)
    engine.undo_only_changes(store, mark)
    if not is_idle and not is_offer:
        engine.repeat(store, constraint)
        log_move(store, work, mark, on.RUN, constraint, 0)


def _is_seen(store: Store, work: Store, since: int, constraint: int) -> bool:
    """What a rule on the whole board decides is seen too, even if it only stands for an answer."""
    for mark in range(since, engine.now(store), engine.CHANGE):
        variable = engine.changed(store, mark)
        if variable != engine.NO_VARIABLE:
            sight, (low, high) = work[on.SIGHT + variable], engine.bounds(store, variable)
            if sight == on.ALWAYS or (low == high and (sight == on.WHEN_FIXED or (sight == on.WHEN_TRUE and low))):
                return True
            if sight in (on.NEVER, on.AS_MIRROR) and low == high and engine.is_on_whole_board(store, constraint):
                return True
    return False


def is_settled(store: Store, work: Store) -> bool:
    """Whether another round would do nothing."""
    seen: int = work[on.ANSWERS_SEEN]
    return seen == engine.now(store) and not engine.is_waiting(store)


def strike(store: Store, work: Store, variable: int, group: int) -> None:
    """The engine's strike, logged."""
    mark = engine.now(store)
    if engine.strike(store, variable, group) and work[on.LOGGING]:
        log_move(store, work, mark, on.STRIKE, variable, group)


def go_back(store: Store, work: Store, mark: int) -> None:
    """Undo to a checkpoint, with no change left to pass on."""
    engine.undo(store, mark)
    work[on.ANSWERS_SEEN] = work[on.OTHERS_SEEN] = mark


def log_move(store: Store, work: Store, since: int, kind: int, first: int, second: int) -> None:
    """Log a move with the changes from the mark `since` on. A full log drops it, which can only lose a proof."""
    entry, stop = work[on.LOG_TOP], engine.now(store)
    place = entry + on.MOVE + 1
    if place + (stop - since) // engine.CHANGE * on.LOGGED_CHANGE > work[on.LOG_STOP]:
        return
    for mark in range(since, stop, engine.CHANGE):
        variable = engine.changed(store, mark)
        if variable != engine.NO_VARIABLE:
            work[place] = variable
            work[place + 1], work[place + 2] = engine.candidates(store, variable)
            place += on.LOGGED_CHANGE
    count = place - (entry + on.MOVE + 1)
    if count or engine.failed(store) or work[on.LOGGING] == on.EVERYTHING:
        work[entry], work[entry + 1], work[entry + 2] = kind, first, second
        work[entry + on.MOVE], work[on.LOG_TOP] = count, place


def _pass_on(store: Store, work: Store, mark: int, is_answer: int, striking: bool) -> None:
    """Tell the constraints of one change, if it is to the sort of variable that `is_answer` asks for."""
    variable = engine.changed(store, mark)
    if variable == engine.NO_VARIABLE:
        return
    sight, cause = work[on.SIGHT + variable], engine.reason(store, mark)
    if sight == on.AS_MIRROR and not (cause > 0 and engine.is_on_whole_board(store, cause)):
        sight = on.NEVER
    if min(sight, 1) != is_answer:
        return
    engine.wake(store, variable, cause)
    if striking and engine.is_fixed(store, variable):
        for group in range(engine.group_count(store, variable)):
            strike(store, work, variable, group)
