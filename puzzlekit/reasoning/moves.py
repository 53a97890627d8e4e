"""A proof is a list of moves that can be played again, so the moves that it needs are found by leaving some out."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

from puzzlekit.backends.engine import Constraint, Engine

from . import probing_layout as on
from .findings import Candidate, Finding, Supposition, assuming
from .mus import shrink
from .state import Reasoner, State, values_in

SINGLY = 80
"""In a proof of up to this many moves each is tested apart, and not only with the others of its rule."""
WIDE_READING = 16
"""Moves that read fewer variables than this are all as easy to follow."""
WHOLE_BOARD = ("connected", "cycles", "pieces")
"""The kinds of constraint that may read any part of the board."""


@dataclass(frozen=True, eq=False)
class Propagation:
    """A constraint runs once. With a `source`, an all-different only strikes that variable's value from the others."""

    constraint: Constraint
    source: int | None
    script: tuple[int, ...]
    reads: frozenset[int]
    writes: frozenset[int]
    left: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The values that it left each variable when it was first made."""

    def apart(self, reasoner: Reasoner, variables: Iterable[int]) -> Iterator["Propagation"]:
        """For each of the variables, the move that narrows only that one and the answer that it mirrors."""
        for each in variables:
            mirrors = reasoner.mirrors_of(each)
            steps = [(self.constraint.handle, each), *mirrors]
            script = tuple(word for step in steps for word in (on.RUN_FOR, *step))
            writes = frozenset(variable for _, variable in steps)
            yield Propagation(self.constraint, None, script, self.reads, writes, {each: self.left[each]})

    @property
    def is_selective(self) -> bool:
        return self.script[0] == on.RUN_FOR


@dataclass(frozen=True, eq=False)
class Refutation:
    """A value is removed, because supposing it leads to a contradiction by the moves of the `chain`."""

    variable: int
    value: int
    chain: tuple[Propagation, ...]
    technique: str

    @cached_property
    def reads(self) -> frozenset[int]:
        return self.writes.union(*(move.reads | move.writes for move in self.chain))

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

    @cached_property
    def reads(self) -> frozenset[int]:
        return frozenset(variable for variable, _ in self.finding.absent)

    @cached_property
    def writes(self) -> frozenset[int]:
        return frozenset(variable for variable, _ in (*self.finding.placed, *self.finding.removed))

    @cached_property
    def script(self) -> tuple[int, ...]:
        parts = (on.UNLESS, self.finding.absent), (on.REMOVE, self.finding.removed), (on.ASSUME, self.finding.placed)
        return (*(word for kind, candidates in parts for each in candidates for word in (kind, *each)), on.END, 0, 0)


class Case(NamedTuple):
    supposed: Supposition
    chain: tuple[Propagation, ...]


@dataclass(frozen=True, eq=False)
class Split:
    """A value is removed by cases, which leave no other possibility: by their form, or as the ways of a `finding`."""

    variable: int
    value: int
    cases: tuple[Case, ...]
    finding: Finding | None = None

    @property
    def technique(self) -> str:
        return self.finding.technique if self.finding else "case-split"

    @cached_property
    def reads(self) -> frozenset[int]:
        chained = (move.reads | move.writes for case in self.cases for move in case.chain)
        return self.writes.union((each for each, _ in self.absent), *chained)

    @cached_property
    def writes(self) -> frozenset[int]:
        return frozenset([self.variable])

    @property
    def script(self) -> tuple[int, ...]:
        """It takes the cases on trust. `splits.replay` checks them."""
        return on.REMOVE, self.variable, self.value

    @property
    def absent(self) -> Iterable[Candidate]:
        return self.finding.absent if self.finding else ()


Move: TypeAlias = Propagation | Refutation | Use | Split
M = TypeVar("M", bound=Move)


def script_of(moves: Iterable[Move]) -> list[int]:
    return [word for move in moves for word in move.script]


def moves_in(engine: Engine, log: list[int]) -> Iterator[tuple[int, Propagation]]:
    """Read the kernel's log, as each move's kind and the move. It misses changes to wide variables, so all count."""
    place = 0
    while place < len(log):
        start = place + on.MOVE + 1
        kind, first, second, count = log[place:start]
        place = start + count
        left = {log[at]: values_in(log[at + 1], log[at + 2]) for at in range(start, place, on.LOGGED_CHANGE)}
        constraint = engine.groups(first)[second] if kind == on.STRIKE else engine.constraint(first)
        writes = (constraint.scope & engine.wide).union(left)
        if kind == on.STRIKE:
            yield kind, Propagation(constraint, first, (kind, first, second), frozenset([first]), writes, left)
        else:
            yield kind, Propagation(constraint, None, (on.RUN, first, 0), constraint.scope, writes, left)


def refutation(state: State, variable: int, value: int, depth: int, technique: str) -> Refutation:
    """Trace a supposition that probing has just found to fail."""
    return Refutation(variable, value, _to_the_failure(state, state.logged_probe(variable, value, depth)), technique)


def following(state: State, supposed: Supposition) -> tuple[Sequence[Propagation], bool]:
    """What single rules make of a supposition, and whether that fails. If it does, only the moves that lead there."""
    mark = state.checkpoint()
    state.play(assuming(supposed))
    fails = state.settle() == on.BROKEN
    *others, (variable, value, _) = sorted(supposed, key=lambda literal: literal.holds)
    state.play([on.REWIND, mark, 0, *assuming(tuple(others))])
    log = state.logged_probe(variable, value, on.LONG)
    state.undo(mark)
    if fails:
        return _to_the_failure(state, log), True
    return [part for _, move in moves_in(state.engine, log) for part in _links(state.reasoner, move)], False


def _to_the_failure(state: State, log: list[int]) -> tuple[Propagation, ...]:
    moves = [move for _, move in moves_in(state.engine, log)]
    scope = moves[-1].constraint.scope if moves else frozenset()
    links = [part for move in moves[:-1] for part in _links(state.reasoner, move)]
    ending = (replace(last, reads=last.reads | scope, writes=scope) for last in moves[-1:])
    return *leading_to(links, scope), *ending


def shortened(state: State, move: Refutation) -> Refutation:
    """The refutation without the links that it can do without, in the state in which it was traced."""
    mark = state.checkpoint()

    def fails(chain: list[Propagation]) -> bool:
        state.play([on.REWIND, mark, 0, on.ASSUME, move.variable, move.value, *script_of(chain)])
        return state.failed

    chain = thinned(list(move.chain), fails)
    state.undo(mark)
    return replace(move, chain=tuple(chain))


def _links(reasoner: Reasoner, move: Propagation) -> Iterable[Propagation]:
    """A move that a player is told is split, so that a proof can leave out the conclusions that it does not need."""
    is_told = move.constraint.kind in WHOLE_BOARD or move.writes <= reasoner.answers
    if move.source is None and is_told and move.left and reasoner.engine.wide.isdisjoint(move.writes):
        return move.apart(reasoner, move.left)
    return [move]


def leading_to(moves: Sequence[M], variables: Iterable[int]) -> list[M]:
    """The moves that can have had a part in what is known of the variables."""
    needed, kept = set(variables), []
    for move in reversed(moves):
        if not needed.isdisjoint(move.writes):
            needed |= move.reads | move.writes if isinstance(move, Use) else move.reads
            kept.append(move)
    return kept[::-1]


def cost(moves: Iterable[Move]) -> float:
    """About how many things a player must look at."""
    return sum(map(_cost_of, moves))


def _cost_of(move: Move) -> float:
    if isinstance(move, Refutation):
        return 2 + cost(move.chain)
    if isinstance(move, Use):
        return 1 + move.finding.size / 4
    if isinstance(move, Split):
        return sum(2 + cost(case.chain) for case in move.cases)
    return 0.2 if move.constraint.member < 0 or move.source is not None else 1


def fewest(moves: list[Move], proves: Callable[[list[Move]], bool]) -> list[Move]:
    """Leave out what the proof can do without, inside its refutations too."""
    moves = thinned(moves, proves)
    for place, move in enumerate(moves):
        if isinstance(move, Refutation):

            def proves_with(chain: list[Propagation], place: int = place, move: Refutation = move) -> bool:
                return proves([*moves[:place], replace(move, chain=tuple(chain)), *moves[place + 1 :]])

            moves[place] = replace(move, chain=tuple(thinned(list(move.chain), proves_with)))
    return thinned(moves, proves) if any(isinstance(move, Refutation) for move in moves) else moves


def thinned(moves: list[M], proves: Callable[[list[M]], bool]) -> list[M]:
    if len(moves) > SINGLY:
        moves = _thinned_by(_rule_member, moves, proves)
    return _thinned_by(lambda move: move, moves, proves) if 0 < len(moves) <= 2 * SINGLY else moves


def _rule_member(move: Move) -> Hashable:
    return move.constraint.member if isinstance(move, Propagation) else move


def _thinned_by(key: Callable[[M], Hashable], moves: list[M], proves: Callable[[list[M]], bool]) -> list[M]:
    """Moves with one key are left out together. Those that read the most are tried first, and then the latest."""

    def chosen(keys: list[Hashable]) -> list[M]:
        wanted = set(keys)
        return [move for move in moves if key(move) in wanted]

    keys = dict.fromkeys(map(key, sorted(moves, key=lambda move: len(move.reads) // WIDE_READING)[::-1]))
    return chosen(shrink(keys, lambda fewer: proves(chosen(fewer))))
