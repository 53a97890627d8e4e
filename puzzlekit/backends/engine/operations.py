"""What reasoning may do to a position: read a domain, assume, propagate, undo, and ask why a domain changed.

These are kernel functions: a compiled kernel inlines them, and Python calls them on a memoryview. A `store` comes from
`Engine.new_store`, and only these functions look inside it. A variable is its number in the program. A constraint is a
handle that is never 0, which `Engine.constraint` describes. A mark is a moment in the history of changes.

Nothing here runs to a fixpoint. The caller decides which change is passed on and which constraint runs next, and so
can count the steps of a deduction as a player would.
"""

from typing import TypeAlias

from puzzlekit.backends.backtracking import domains, fixpoint, trail
from puzzlekit.backends.backtracking import layout as at

from .cycles import ONE_CYCLE, propagate_cycles

BUILDS_ON = ("puzzlekit.backends.backtracking",)

Store: TypeAlias = at.Store

CHANGE = at.CHANGE
"""The distance between the marks of two changes in a row."""
NO_VARIABLE = -1
LISTED_VALUES = at.WORD
"""A domain that spans more values than this is wide: only its bounds can be read."""
COMMON_SIZES = 10
PIECE_PROPAGATORS = fixpoint.PIECE_PROPAGATORS
"""The callees that a kernel may leave out, unless `Engine.has_pieces` is true."""


# Reading a position.


def candidates(store: Store, variable: int) -> tuple[int, int]:
    """A base and a bitset, in which bit k says that base + k is still possible. A wide domain has no bits set."""
    x = at.REGISTERS + variable * at.VARIABLE
    return store[x + at.LOW], 0 if store[x + at.BITS] == at.WIDE else store[x + at.BITS]


def supposable(store: Store, variable: int) -> tuple[int, int]:
    """As `candidates`, but for the size of a piece only the least few, since a large size is seldom refuted."""
    x = at.REGISTERS + variable * at.VARIABLE
    base, bits = candidates(store, variable)
    if domains.size(store, x) <= COMMON_SIZES or not _is_size(store, x):
        return base, bits
    base, bits = domains.ends(store, x)[0], 0
    for place in range(COMMON_SIZES):
        bits |= 1 << place if domains.has(store, x, base + place) else 0
    return base, bits


def _is_size(store: Store, x: int) -> bool:
    watcher, stop = store[x + at.WATCHERS], store[x + at.VARIABLE + at.WATCHERS]
    while watcher < stop and store[store[watcher] + at.KIND] != at.PIECE_SIZE:
        watcher += 1
    return bool(watcher < stop)


def is_fixed(store: Store, variable: int) -> bool:
    bits: int = store[at.REGISTERS + variable * at.VARIABLE + at.BITS]
    return bits & bits - 1 == 0


def bounds(store: Store, variable: int) -> tuple[int, int]:
    return domains.ends(store, at.REGISTERS + variable * at.VARIABLE)


def failed(store: Store) -> bool:
    """Whether there is a contradiction. The domains then mean nothing until it is undone."""
    culprit: int = store[at.FAILED]
    return culprit != 0


def culprit(store: Store) -> int:
    """The constraint that found the contradiction. It is negative if the caller made it."""
    constraint: int = store[at.FAILED]
    return constraint


def ticks(store: Store) -> int:
    """The work done so far, at about one tick for each term that a constraint has read."""
    clock: int = store[at.CLOCK]
    return clock


# Assuming and undoing.


def begin(store: Store, givens: Store, count: int) -> None:
    """Fix the givens of a new store. `givens` holds `count` variables and then their values."""
    for place in range(count):
        assume(store, givens[place], givens[count + place])
    # A variable that never had a choice is recorded as a change, so that its value is struck from its groups too.
    for place in range(store[at.PRESET], store[at.OPEN]):
        x = store[place]
        trail.record(store, x + at.BITS, store[x + at.BITS], store[x + at.BITS])


def assume(store: Store, variable: int, value: int) -> None:
    store[at.RUNNING] = at.BY_SEARCH
    domains.clip(store, at.REGISTERS + variable * at.VARIABLE, value, value)


def remove(store: Store, variable: int, value: int) -> None:
    store[at.RUNNING] = at.BY_SEARCH
    domains.exclude(store, at.REGISTERS + variable * at.VARIABLE, value)


def suspend(store: Store, constraint: int) -> None:
    """Ignore a constraint until this is undone."""
    trail.record(store, constraint + at.ASLEEP, 1, 0)


def checkpoint(store: Store) -> int:
    """A mark that `undo` can return to, once. Checkpoints nest."""
    mark: int = store[at.TRAIL_TOP]
    trail.record(store, at.LEVEL_START, mark, 0)
    return mark


def undo(store: Store, mark: int) -> None:
    """Take back the checkpoint and all that followed it. No contradiction is left, and no constraint is waiting."""
    trail.undo(store, mark)


def undo_only_changes(store: Store, mark: int) -> None:
    """As `undo`, but the constraints that are waiting go on waiting."""
    quick, slow = store[at.QUICK_QUEUE], store[at.SLOW_QUEUE]
    store[at.QUICK_QUEUE] = store[at.SLOW_QUEUE] = 0
    trail.undo(store, mark)
    store[at.QUICK_QUEUE], store[at.SLOW_QUEUE] = quick, slow


# The history of changes.


def now(store: Store) -> int:
    """The mark that the next change will have."""
    mark: int = store[at.TRAIL_TOP]
    return mark


def changed(store: Store, mark: int) -> int:
    """The variable whose latest change has this mark, or NO_VARIABLE. A change that leaves a domain wide has none."""
    x: int = store[mark + at.ADDRESS]
    bits = store[mark + at.AFTER]
    return (x - at.REGISTERS) // at.VARIABLE if bits and bits == store[x + at.BITS] else NO_VARIABLE


def reason(store: Store, mark: int) -> int:
    """The constraint that made the change with this mark. It is negative if the caller made it."""
    constraint: int = store[mark + at.CAUSE]
    return constraint


# Propagating.


def wake(store: Store, variable: int, cause: int) -> None:
    """Make the constraints that watch a variable wait to run, since `cause` has changed it."""
    trail.wake(store, at.REGISTERS + variable * at.VARIABLE, cause)


def enqueue(store: Store, constraint: int) -> None:
    """Make a constraint wait to run."""
    trail.enqueue(store, constraint)


def is_waiting(store: Store) -> bool:
    """Whether any constraint is waiting to run."""
    heads: int = store[at.QUICK_QUEUE] | store[at.SLOW_QUEUE]
    return heads != 0


def clear_waiting(store: Store) -> None:
    while trail.dequeue(store):
        pass


def skip_if_open(store: Store, count: int) -> bool:
    """If the next constraint in waiting has at least so many open terms, pass over it."""
    constraint = store[at.QUICK_QUEUE] or store[at.SLOW_QUEUE]
    for term in range(store[constraint + at.FIRST], store[constraint + at.STOP], at.TERM):
        bits = store[store[term] + at.BITS]
        count -= 1 if bits & bits - 1 else 0
    if count <= 0:
        trail.dequeue(store)
    return count <= 0


def propagate_next(store: Store) -> int:
    """Run one waiting constraint and return it, or 0. A predicate that only Python can test rules nothing out."""
    store[at.TRAIL_SEEN], store[at.RUNNING] = store[at.TRAIL_TOP], 0
    if fixpoint.propagate(store, store[at.CLOCK] + 1) == at.DELEGATED:
        propagate_cycles(store, store[at.RUNNING])
    constraint: int = store[at.RUNNING]
    return constraint


def propagate(store: Store, constraint: int) -> int:
    """Run this constraint in place of all that are waiting. Return it, or 0 if it is suspended or already holds."""
    clear_waiting(store)
    trail.enqueue(store, constraint)
    return propagate_next(store)


def repeat(store: Store, constraint: int) -> None:
    """Run again the constraint whose changes were just undone. All that it wakes is waiting from the first time."""
    queued, following = store[constraint + at.QUEUED], store[constraint + at.NEXT]
    quick, quick_last = store[at.QUICK_QUEUE], store[at.QUICK_QUEUE + 1]
    slow, slow_last = store[at.SLOW_QUEUE], store[at.SLOW_QUEUE + 1]
    store[at.QUICK_QUEUE] = store[at.SLOW_QUEUE] = store[constraint + at.QUEUED] = 0
    propagate(store, constraint)
    clear_waiting(store)
    store[constraint + at.QUEUED], store[constraint + at.NEXT] = queued, following
    store[at.QUICK_QUEUE], store[at.QUICK_QUEUE + 1] = quick, quick_last
    store[at.SLOW_QUEUE], store[at.SLOW_QUEUE + 1] = slow, slow_last


def propagate_for(store: Store, constraint: int, variable: int) -> None:
    """As `propagate`, but keep only what it does to one variable, or the contradiction that it finds."""
    if failed(store):
        return
    mark, x = checkpoint(store), at.REGISTERS + variable * at.VARIABLE
    propagate(store, constraint)
    has_failed, (low, high), (base, bits) = failed(store), bounds(store, variable), candidates(store, variable)
    undo(store, mark)
    store[at.RUNNING] = constraint
    if has_failed:
        trail.fail(store)
        return
    domains.clip(store, x, low, high)
    if bits and store[x + at.BITS] != at.WIDE and store[x + at.LOW] >= base:
        domains.narrow(store, x, bits >> store[x + at.LOW] - base)


def strike(store: Store, variable: int, group: int) -> int:
    """Take a fixed variable's value from the others in one of its groups. Return that constraint, or 0 if none ran."""
    x = at.REGISTERS + variable * at.VARIABLE
    entry = store[x + at.RIVALS] + 2 * group
    constraint: int = store[entry]
    value, most = domains.ends(store, x)
    if value != most or store[constraint + at.ASLEEP] or store[at.FAILED]:
        return 0
    own, first, stop = store[entry + 1], store[constraint + at.FIRST], store[constraint + at.STOP]
    taken = value + store[own + at.NUMBER]
    store[at.RUNNING] = constraint
    store[at.CLOCK] += stop - first
    for term in range(first, stop, at.TERM):
        if term != own:
            domains.exclude(store, store[term], taken - store[term + at.NUMBER])
    return constraint


# The constraints on a variable. Its groups are the all-different constraints that it is in, numbered from 0.


def group_count(store: Store, variable: int) -> int:
    field = at.REGISTERS + variable * at.VARIABLE + at.RIVALS
    count: int = (store[field + at.VARIABLE] - store[field]) // 2
    return count


def group_constraint(store: Store, variable: int, group: int) -> int:
    constraint: int = store[store[at.REGISTERS + variable * at.VARIABLE + at.RIVALS] + 2 * group]
    return constraint


def is_on_whole_board(store: Store, constraint: int) -> bool:
    """Whether it is about connections, pieces or cycles, and so may read any part of the board."""
    kind = store[constraint + at.KIND]
    return bool(kind == at.CONNECTED or at.PIECE_SIZE <= kind <= at.TOGETHER or kind >= ONE_CYCLE)


def term_count(store: Store, constraint: int) -> int:
    count: int = (store[constraint + at.STOP] - store[constraint + at.FIRST]) // at.TERM
    return count


def other_constraint(store: Store, variable: int, place: int) -> tuple[int, int]:
    """Step through a variable's constraints that are not groups: give the next from `place` on, and where to go on.

    The first place is 0. After the last constraint comes 0.
    """
    field = at.REGISTERS + variable * at.VARIABLE + at.WATCHERS
    for watcher in range(store[field] + place, store[field + at.VARIABLE]):
        if store[store[watcher] + at.KIND] != at.DIFFERENT:
            return store[watcher], watcher + 1 - store[field]
    return 0, 0
