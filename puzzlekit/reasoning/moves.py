"""A proof is a list of moves that can be played again, so the moves that it needs are found by leaving some out."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias, TypeVar

from puzzlekit.backends.engine import Constraint, Engine

from . import probing_layout as on
from .findings import Finding
from .mus import shrink
from .state import State

SINGLY = 80
"""In a proof of up to this many moves each is tested apart, and not only with the others of its rule."""


@dataclass(frozen=True, eq=False)
class Propagation:
    """A constraint runs once. With a `source`, an all-different only strikes that variable's value from the others."""

    constraint: Constraint
    source: int | None
    script: tuple[int, ...]
    reads: frozenset[int]
    writes: frozenset[int]


@dataclass(frozen=True, eq=False)
class Refutation:
    """A value is removed, because supposing it leads to a contradiction by the moves of the `chain`."""

    variable: int
    value: int
    chain: tuple[Propagation, ...]
    reads: frozenset[int]
    depth: int

    @cached_property
    def writes(self) -> frozenset[int]:
        return frozenset([self.variable])

    @cached_property
    def script(self) -> tuple[int, ...]:
        supposed = self.variable, self.value
        return (on.SUPPOSE, *supposed, *script_of(self.chain), on.CONCLUDE, *supposed)


@dataclass(frozen=True, eq=False)
class Use:
    """A finder's technique is used, if the candidates that it needs to be gone are."""

    finding: Finding
    script: tuple[int, ...]
    reads: frozenset[int]
    writes: frozenset[int]


def use_of(state: State, finding: Finding) -> Use:
    rivals = [(each, other) for each, value in finding.placed for other in state.values(each) if other != value]
    removed = [*finding.removed, *rivals]
    moves = [
        *((on.UNLESS, *each) for each in finding.absent),
        *((on.REMOVE, *each) for each in removed),
        (on.END, 0, 0),
    ]
    reads, writes = (frozenset(variable for variable, _ in each) for each in (finding.absent, removed))
    return Use(finding, tuple(word for move in moves for word in move), reads, writes)


Move: TypeAlias = Propagation | Refutation | Use
M = TypeVar("M", bound=Move)


def script_of(moves: Iterable[Move]) -> list[int]:
    return [word for move in moves for word in move.script]


def run_of(engine: Engine, constraint: Constraint, changed: Iterable[int]) -> Propagation:
    """The move that runs a constraint. The engine does not report changes to wide variables, so all are counted."""
    writes = (constraint.scope & engine.wide).union(changed)
    return Propagation(constraint, None, (on.RUN, constraint.handle, 0), constraint.scope, writes)


def strike_of(engine: Engine, source: int, group: int, changed: Iterable[int] | None = None) -> Propagation:
    """The move that strikes a value from one of its variable's groups. Unless told, it may change the whole group."""
    constraint = engine.groups(source)[group]
    writes = constraint.scope if changed is None else (constraint.scope & engine.wide).union(changed)
    return Propagation(constraint, source, (on.STRIKE, source, group), frozenset([source]), writes)


def moves_in(engine: Engine, log: list[int]) -> list[Propagation]:
    """Read the kernel's log."""
    place, moves = 0, []
    while place < len(log):
        start = place + on.MOVE + 1
        kind, first, second, count = log[place:start]
        place = start + count
        if kind == on.STRIKE:
            moves.append(strike_of(engine, first, second, log[start:place]))
        else:
            moves.append(run_of(engine, engine.constraint(first), log[start:place]))
    return moves


def refutation(state: State, variable: int, value: int, depth: int) -> Refutation:
    """Trace a supposition that probing has just found to fail."""
    moves = moves_in(state.engine, state.logged_probe(variable, value, depth))
    scope = moves[-1].constraint.scope if moves else frozenset()
    chain = (*leading_to(moves[:-1], scope), *(replace(last, writes=scope) for last in moves[-1:]))
    reads = scope.union([variable], *(move.reads | move.writes for move in chain))
    return Refutation(variable, value, chain, reads, depth)


def has_refutation(moves: Iterable[Move]) -> bool:
    return any(isinstance(move, Use) or (isinstance(move, Refutation) and move.chain) for move in moves)


def leading_to(moves: Sequence[M], variables: Iterable[int]) -> list[M]:
    """The moves that can have had a part in what is known of the variables."""
    needed, kept = set(variables), []
    for move in reversed(moves):
        if not needed.isdisjoint(move.writes):
            needed |= move.reads
            kept.append(move)
    return kept[::-1]


def fewest(moves: list[Move], proves: Callable[[list[Move]], bool]) -> list[Move]:
    """Leave out what the proof can do without, inside its refutations too."""
    moves = _thinned(moves, proves)
    for place, move in enumerate(moves):
        if isinstance(move, Refutation):

            def proves_with(chain: list[Propagation], place: int = place, move: Refutation = move) -> bool:
                return proves([*moves[:place], replace(move, chain=tuple(chain)), *moves[place + 1 :]])

            chain = _thinned(list(move.chain), proves_with)
            reads = move.writes.union(*(each.reads | each.writes for each in chain))
            moves[place] = replace(move, chain=tuple(chain), reads=reads)
    return _thinned(moves, proves) if has_refutation(moves) else moves


def _thinned(moves: list[M], proves: Callable[[list[M]], bool]) -> list[M]:
    if len(moves) > SINGLY:
        moves = _thinned_by(_rule_member, moves, proves)
    return _thinned_by(lambda move: move, moves, proves) if 1 < len(moves) <= SINGLY else moves


def _rule_member(move: Move) -> Hashable:
    return move.constraint.member if isinstance(move, Propagation) else move


def _thinned_by(key: Callable[[M], Hashable], moves: list[M], proves: Callable[[list[M]], bool]) -> list[M]:
    """Moves with one key are left out together, and those that read the most are tried first."""

    def chosen(keys: list[Hashable]) -> list[M]:
        wanted = set(keys)
        return [move for move in moves if key(move) in wanted]

    keys = dict.fromkeys(key(move) for move in sorted(moves, key=lambda move: -len(move.reads)))
    return chosen(shrink(keys, lambda fewer: proves(chosen(fewer))))
