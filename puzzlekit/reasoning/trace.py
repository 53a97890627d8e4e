"""Reason as a player does, one technique at a time and always the easiest, and keep a log of the moves.

It climbs the same ladder as grading, but it also tells apart the techniques within single rules, which is slower.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from puzzlekit.deadline import NEVER, Deadline

from . import probing_layout as on
from .findings import Candidate, Finding
from .ladder import Rung, ladder_of
from .moves import WHOLE_BOARD, Move, Propagation, Split, Use, cost, moves_in, refutation, script_of, shortened
from .reasons import groups, reason_for
from .splits import by_ways
from .state import Reasoner, State
from .techniques import rank_of

HARDER_MOVES = 24
"""The most that are made at once with a technique past single rules, the easiest first."""
SHORTENED = 10
"""The chains that are cut down to find the shortest."""
_PATTERN = rank_of("pattern")

Splitting: TypeAlias = Callable[[State], Split | None]


class Gain(NamedTuple):
    """Variables that one use of a technique has placed: answers, or the flag of a placement."""

    variables: tuple[int, ...]
    move: Move | None = None


class _Option(NamedTuple):
    """Moves that can be made now, and that a player sees as one."""

    technique: str
    moves: list[Move]
    last_value: int = -1
    """With no moves, the variable that has one value left."""


def position(
    reasoner: Reasoner,
    placed: Mapping[int, int],
    dropped: Iterable[Candidate] = (),
    off: Collection[int] = (),
    deadline: Deadline = NEVER,
) -> State:
    """What a player has before them: the placed values, struck from their groups, and the notes that they have made."""
    state = State(reasoner, dict(placed), off, deadline)
    state.remove(dropped)
    state.strike_placed()
    return state


class Trace:
    """It works on a `position`, with the techniques up to `ceiling`. `splitting` is its last resort."""

    def __init__(self, state: State, ceiling: str = "case-split", splitting: Splitting | None = None) -> None:
        self.state, self._reasoner, self._ceiling = state, state.reasoner, rank_of(ceiling)
        self._splitting = splitting
        self.log: list[Move] = []
        self.hardest: str | None = None
        self.latest: str | None = None
        """The hardest technique since this was last cleared."""
        self.is_hard = False
        """Whether it has gone past single rules."""
        self._ladder = ladder_of(state.reasoner)
        self._open = set(state.reasoner.choices).difference(state.placed)
        self._waiting: Iterable[int] = state.engine.starting
        self._offers: dict[int, Propagation] = {}
        self._causes: dict[int, _Option] = {}
        """For a variable that is defined from answers, the use of a technique that decided it."""

    def finish(self) -> bool:
        """Go as far as possible, and return whether that places every answer."""
        while self._open and self.advance() is not None:
            self.log.clear()
        return not self._open and not self.state.failed

    def advance(self) -> list[Gain] | None:
        """Make the moves of the easiest technique that has any. Return what they place, or None if all are stuck."""
        options = self._found(self._ladder.singles) or self._last_values() or self._single_rules() or self._harder()
        if self.state.failed or not options or rank_of(options[0].technique) > self._ceiling:
            return None
        used = options[0].technique
        self.hardest, self.latest = (max(each or used, used, key=rank_of) for each in (self.hardest, self.latest))
        gains = [gain for option in options if (gain := self._take(option))]
        answers = (each for gain in gains for each in gain.variables if each in self._reasoner.answers)
        self.state.place({each: self.state.values(each)[0] for each in answers})
        return gains

    def _take(self, option: _Option) -> Gain | None:
        state, reasoner = self.state, self._reasoner
        flags = [each for move in option.moves for each in move.writes & reasoner.pieces if not state.is_fixed(each)]
        state.play(script_of(option.moves))
        self.log += option.moves
        written = (
            [each for move in option.moves for each in sorted(move.writes)] if option.moves else [option.last_value]
        )
        self._causes |= {each: option for each in written if each not in reasoner.answers}
        if isinstance(move := next(iter(option.moves), None), Use) and not move.finding.placed:
            # What is left of a cell in a group is a naked single, which is a step of its own.
            written = [each for each in written if not state.engine.groups(each)]
        placed = [each for each in written if each in self._open and state.is_fixed(each)]
        self._open.difference_update(placed)
        variables = (*placed, *(flag for flag in flags if state.value(flag)))
        return Gain(variables, move if isinstance(move, Use) else None) if variables else None

    def _found(self, rungs: Iterable[Rung]) -> list[_Option]:
        for rung in rungs:
            if rung.finder and (findings := sorted(rung.finder(self.state), key=lambda finding: finding.size)):
                if findings[0].ways:
                    return [_Option(rung.technique, [split]) for split in by_ways(self.state, findings)]
                return [_Option(rung.technique, [Use(finding)]) for finding in findings[:HARDER_MOVES]]
            if rung.technique == "naked-single" and (options := self._last_values()):
                return options
        return []

    def _last_values(self) -> list[_Option]:
        """Singles that no finder has taken, as in groups with offsets."""
        if self._reasoner.two_valued and not self._reasoner.has_groups:
            return []
        fixed = self._open.difference(self.state.open_answers().tolist())
        hidden = [_Option("hidden-single", [], each) for each in sorted(fixed) if groups.completed_by(self.state, each)]
        return hidden or [_Option("naked-single", [], variable) for variable in sorted(fixed)]

    def _single_rules(self) -> list[_Option]:
        self._offers = {}
        for kind, move in moves_in(self.state.engine, self.state.survey(self._waiting)):
            if kind == on.OFFER:
                self._offers[move.constraint.handle] = move
            else:
                self.log.append(move)
        self._waiting = list(self._offers)
        if self.state.failed:
            return []
        if mirrors := self._mirrors():
            return mirrors
        # A rule on the whole board takes long to look into, and has little among the easiest techniques.
        options = self._options(lambda kind: kind not in ("connected", "cycles"))
        if not options or min(rank_of(option.technique) for option in options) >= rank_of("only-way-out"):
            options += self._options(lambda kind: kind in ("connected", "cycles"))
        easiest = min((option.technique for option in options), key=rank_of, default="")
        options = [option for option in options if option.technique == easiest]
        return self._as_patterns(options) if easiest == "single-rule" else options or self._last_values()

    def _mirrors(self) -> list[_Option]:
        """Where a technique has decided variables that stand for answers, those answers follow at once."""
        options: dict[int, _Option] = {}
        for offer in self._offers.values():
            causes = [self._causes[each] for each in sorted(offer.constraint.scope) if each in self._causes]
            if offer.constraint.member < 0 and causes:
                option = options.setdefault(id(causes[-1]), _Option(causes[-1].technique, []))
                option.moves.extend(offer.apart(self._reasoner, self._shown(offer)))
        return list(options.values())

    def _options(self, is_wanted: Callable[[str], bool]) -> list[_Option]:
        options: dict[Hashable, _Option] = {}
        for offer in self._offers.values():
            for move in offer.apart(self._reasoner, self._shown(offer) if is_wanted(offer.constraint.kind) else ()):
                ((variable, left),) = move.left.items()
                reason = reason_for(self.state, move.constraint, variable, left)
                key = offer.constraint, reason.key
                options.setdefault(key, _Option(reason.technique, [])).moves.append(move)
        return list(options.values())

    def _shown(self, offer: Propagation) -> Iterator[int]:
        """The changes that made it an offer. `propagation_rounds.survey` has the same test."""
        reasoner, wide = self._reasoner, self.state.engine.wide
        for variable, left in offer.left.items():
            if variable in reasoner.pieces:
                yield from [variable] * (left[0] == 1)
            elif variable in reasoner.answers or offer.constraint.kind in WHOLE_BOARD:
                yield from [variable] * (not left[1:] or (variable in reasoner.answers and variable not in wide))

    def _as_patterns(self, options: list[_Option]) -> list[_Option]:
        """Where one rule shows what a named pattern does, the name is the better lesson."""
        shown = {each: left for option in options for move in option.moves for each, left in _left(move).items()}

        def is_shown(finding: Finding) -> bool:
            return all(variable in shown and value not in shown[variable] for variable, value in finding.removed)

        finders = [rung.finder for rung in self._ladder.rungs if rung.finder and rank_of(rung.technique) == _PATTERN]
        named = [finding for finder in finders for finding in finder(self.state) if is_shown(finding)]
        return [_Option("single-rule", [Use(finding)]) for finding in named] or options

    def _harder(self) -> list[_Option]:
        for rung in () if self.state.failed else self._ladder.rungs:
            if rank_of(rung.technique) > self._ceiling:
                break
            if options := self._found([rung]) if rung.finder else self._refutations(rung):
                self.is_hard = True
                return options
        if self._splitting and not self.state.failed and (split := self._splitting(self.state)):
            self.is_hard = True
            return [_Option(split.technique, [split])]
        return []

    def _refutations(self, rung: Rung) -> list[_Option]:
        _, found = self.state.refutations(rung.depth)
        easiest = found[np.argsort(found[:, on.EFFORT], kind="stable")[:HARDER_MOVES], : on.EFFORT].tolist()
        traced = [refutation(self.state, variable, value, rung.depth, rung.technique) for variable, value in easiest]
        traced.sort(key=lambda move: cost([move]))
        if self._reasoner.two_valued and traced:  # any one of them decides something, so the shortest will do
            traced = [min((shortened(self.state, move) for move in traced[:SHORTENED]), key=lambda move: cost([move]))]
        return [_Option(rung.technique, [move]) for move in traced]


def _left(move: Move) -> Mapping[int, Sequence[int]]:
    return move.left if isinstance(move, Propagation) else {}
