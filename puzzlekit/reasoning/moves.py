"""A proof is a list of moves that can be played again, so what it needs is found by leaving moves out."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from puzzlekit.backends.backtracking import layout as at

from . import probing_layout as on
from .mus import shrink
from .state import State, address, variable_at

SINGLY = 80
"""In a proof of up to this many moves each is tested apart, and not only with the others of its rule."""


@dataclass(frozen=True, eq=False)
class Move:
    """A propagator runs, or strikes one value from its other terms; or a supposition fails by the `inner` moves."""

    kind: int
    subject: int
    detail: int
    reads: frozenset[int]
    writes: frozenset[int]
    member: int = at.NO_MEMBER
    inner: tuple["Move", ...] = ()

    @cached_property
    def script(self) -> tuple[int, ...]:
        own = (self.kind, self.subject, self.detail)
        return (*own, *script_of(self.inner), on.CONCLUDE, *own[1:]) if self.kind == on.SUPPOSE else own


def script_of(moves: Iterable[Move]) -> list[int]:
    return [word for move in moves for word in move.script]


def move_of(state: State, p: int, own: int = 0, writes: Iterable[int] | None = None) -> Move:
    """The run of a propagator, or the strike of its term `own`. Unless told, it may write to all that it is about."""
    scope = state.reasoner.scope(p)
    written = scope if writes is None else (scope & state.reasoner.wide).union(writes)
    reads = frozenset([variable_at(state.store[own])]) if own else scope
    return Move(on.STRIKE if own else on.RUN, p, own, reads, written, state.store[p + at.MEMBER])


def logged(state: State, task: int, *words: int) -> list[Move]:
    """Do a task and return its moves."""
    notes = state.notes
    notes[on.LOGGING], notes[on.LOG_TOP] = on.EVERYTHING if state.reasoner.wide else on.CHANGES, notes[on.LOG]
    state.do(task, words)
    notes[on.LOGGING] = on.SILENT
    log, place, moves = notes[notes[on.LOG] : notes[on.LOG_TOP]].tolist(), 0, []
    while place < len(log):
        first = place + on.MOVE + 1
        p, own, place = log[place + on.SUBJECT], log[place + on.DETAIL], first + log[first - 1]
        moves.append(move_of(state, p, own, map(variable_at, log[first:place])))
    return moves


def refutation(state: State, variable: int, value: int, depth: int) -> Move:
    """The supposition that a pass has just found to fail."""
    moves = logged(state, on.TRACE, address(variable), value, depth)
    scope = state.reasoner.scope(moves[-1].subject) if moves else frozenset()
    inner = (*leading_to(moves[:-1], scope), *(replace(last, writes=scope) for last in moves[-1:]))
    reads = scope.union([variable], *(move.reads | move.writes for move in inner))
    return Move(on.SUPPOSE, address(variable), value, reads, frozenset([variable]), inner=inner)


def leading_to(moves: Sequence[Move], variables: Iterable[int]) -> list[Move]:
    """The moves that can have had a part in what is known of the variables."""
    needed, kept = set(variables), []
    for move in reversed(moves):
        if not needed.isdisjoint(move.writes):
            needed |= move.reads
            kept.append(move)
    return kept[::-1]


def fewest(moves: list[Move], proves: Callable[[list[Move]], bool]) -> list[Move]:
    """Leave out what the proof can do without, inside its suppositions too."""
    moves = _thinned(moves, proves)
    for place, move in enumerate(moves):
        if move.inner:

            def proves_with(inner: list[Move], place: int = place) -> bool:
                return proves([*moves[:place], replace(moves[place], inner=tuple(inner)), *moves[place + 1 :]])

            inner = _thinned(list(move.inner), proves_with)
            reads = move.writes.union(*(each.reads | each.writes for each in inner))
            moves[place] = replace(move, inner=tuple(inner), reads=reads)
    return _thinned(moves, proves) if any(move.inner for move in moves) else moves


def _thinned(moves: list[Move], proves: Callable[[list[Move]], bool]) -> list[Move]:
    if len(moves) > SINGLY:
        moves = _thinned_by(lambda move: move if move.inner else move.member, moves, proves)
    return _thinned_by(lambda move: move, moves, proves) if 1 < len(moves) <= SINGLY else moves


def _thinned_by(key: Callable[[Move], Hashable], moves: list[Move], proves: Callable[[list[Move]], bool]) -> list[Move]:
    """Moves with one key go together, and those that read the most go first."""

    def chosen(keys: list[Hashable]) -> list[Move]:
        wanted = set(keys)
        return [move for move in moves if key(move) in wanted]

    keys = dict.fromkeys(key(move) for move in sorted(moves, key=lambda move: -len(move.reads)))
    return chosen(shrink(keys, lambda fewer: proves(chosen(fewer))))
