"""Search without propagation: give the variables values in a fixed order, and run each test at its appointed level.

The plan has a record for each level. Level 0 places nothing, and holds the tests that the givens alone decide.
"""

import numpy as np

from puzzlekit.kernels import kernel
from puzzlekit.kernels.primitives import as_pointer, lowest_bit

from . import layout as at
from .arithmetic import operate
from .layout import NUMBER, TERM, WORD, Store

# Fields and registers that only propagation would use.
VALUE = at.SAVED
PLACED_AT = at.WEIGHT  # the level from which a variable has its value
DEPTH = at.FRAME_TOP

# A level. Its values are tried a window at a time, and the windows run through a list of (low, high) intervals.
CHOSEN, FIRST_INTERVAL, STOP_INTERVAL, FIRST_TEST, STOP_TEST, INTERVAL, WINDOW, UNTRIED, TEST, LEVEL = range(10)
IDLE = -1  # in TEST, while no value is being tested


@kernel(example=lambda: (*[np.zeros(1, np.int64)] * 3, 0, 0, 0, 0))
def walk(memory: Store, levels: Store, found: Store, last: int, last_answer: int, declared: int, until: int) -> int:
    """Work until the tick `until`, or until `found` is full. `last` and `last_answer` are addresses of levels."""
    store, plan = as_pointer(memory), as_pointer(levels)
    level, outcome = store[DEPTH], at.PAUSED
    while store[at.CLOCK] < until:
        if plan[level + TEST] == IDLE:
            untried = plan[level + UNTRIED]
            if not untried:
                if not level:
                    outcome = at.FINISHED
                    break
                if not _next_window(store, plan, level):
                    level -= LEVEL
                continue
            plan[level + UNTRIED] = untried & untried - 1
            store[plan[level + CHOSEN] + VALUE] = plan[level + WINDOW] + lowest_bit(untried)
            store[at.NODES] += 1
            store[at.CLOCK] += at.STEP
            plan[level + TEST] = plan[level + FIRST_TEST]
        if not _run_tests(store, plan, level):
            if plan[level + TEST] != IDLE:
                outcome = at.ASKING
                break
        elif level < last:
            level += LEVEL
            plan[level + INTERVAL] = plan[level + FIRST_INTERVAL]
            _open_window(store, plan, level, plan[plan[level + INTERVAL]])
        else:
            level = last_answer
            _accept(store, as_pointer(found), declared)
            if store[at.SOLUTIONS] >= store[at.WANTED]:
                outcome = at.FINISHED
                break
            if (store[at.STORED] + 1) * declared > len(found):
                break
    store[DEPTH] = level
    return outcome


def _next_window(store: Store, plan: Store, level: int) -> bool:
    start = plan[level + WINDOW] + WORD
    if start > plan[plan[level + INTERVAL] + 1]:
        plan[level + INTERVAL] += 2
        if plan[level + INTERVAL] == plan[level + STOP_INTERVAL]:
            return False
        start = plan[plan[level + INTERVAL]]
    _open_window(store, plan, level, start)
    return True


def _open_window(store: Store, plan: Store, level: int, start: int) -> None:
    """List the values from `start` that no all-different has used up."""
    x, untried = plan[level + CHOSEN], (2 << min(plan[plan[level + INTERVAL] + 1] - start, WORD - 1)) - 1
    for rival in range(store[x + at.RIVALS], store[x + at.VARIABLE + at.RIVALS], 2):
        p, origin = store[rival], start + store[store[rival + 1] + NUMBER]
        store[at.CLOCK] += (store[p + at.STOP] - store[p + at.FIRST]) // TERM  # or a long row would stretch a slice
        for term in range(store[p + at.FIRST], store[p + at.STOP], TERM):
            y = store[term]
            if store[y + PLACED_AT] < level:
                place = store[y + VALUE] + store[term + NUMBER] - origin
                if 0 <= place < WORD:
                    untried &= ~(1 << place)
    plan[level + WINDOW], plan[level + UNTRIED] = start, untried


def _run_tests(store: Store, plan: Store, level: int) -> bool:
    """Whether the level's value passes. If a predicate must be asked first, TEST says where to go on from."""
    resume, plan[level + TEST] = plan[level + TEST], IDLE
    if store[at.FAILED]:
        store[at.FAILED] = 0
        return False
    for test in range(resume, plan[level + STOP_TEST]):
        p = plan[test]
        store[at.CLOCK] += store[p + at.STOP] - store[p + at.FIRST]
        if store[p + at.KIND] == at.PREDICATE:
            store[at.RUNNING], plan[level + TEST] = p, test + 1
            return False
        value = _work_out(store, p)
        if store[p + at.MEMBER] == at.DEFINITION:
            store[store[p + at.RESULT] + VALUE] = value
        elif not value:
            return False
    return True


def _work_out(store: Store, p: int) -> int:
    """The value that a definition gives, or 1 if a constraint holds and 0 if not."""
    kind, first, stop = store[p + at.KIND], store[p + at.FIRST], store[p + at.STOP]
    if kind == at.OPERATION:
        return operate(store[p + at.CONSTANT], store[store[first] + VALUE], store[store[first + TERM] + VALUE])
    if kind == at.ELEMENT:
        return int(store[store[first + (1 + store[store[first] + VALUE]) * TERM] + VALUE])
    if kind == at.DIFFERENT:
        for term in range(first, stop, TERM):
            for other in range(first, term, TERM):
                if (
                    store[store[term] + VALUE] + store[term + NUMBER]
                    == store[store[other] + VALUE] + store[other + NUMBER]
                ):
                    return 0
        return 1
    excess: int = -store[p + at.CONSTANT]
    for term in range(first, stop - TERM if kind == at.SUM else stop, TERM):  # the last term of a sum is its result
        excess += store[term + NUMBER] * store[store[term] + VALUE]
    if kind == at.SUM:
        return excess
    return int(excess <= 0 if kind == at.AT_MOST else (excess == 0) == (kind == at.EQUAL))


def _accept(store: Store, found: Store, declared: int) -> None:
    store[at.SOLUTIONS] += 1
    if store[at.GOAL] != at.COUNT:
        for number in range(declared):
            found[store[at.STORED] * declared + number] = store[at.REGISTERS + number * at.VARIABLE + VALUE]
        store[at.STORED] += 1
