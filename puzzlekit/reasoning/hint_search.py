"""Find the easiest ways to place a value from one position."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzlekit.backends.backtracking import layout as at
from puzzlekit.errors import InternalFault

from . import probing_layout as on
from .moves import Move, fewest, leading_to, logged, move_of, refutation, script_of
from .state import State, address, variable_at

COMPARED = 6
"""Proofs that are cut down and compared, with one more for every twenty open answers."""
SLICED = 100
REFUTATIONS = 24
"""The most that are taken from one pass, the easiest first."""


class Proof(NamedTuple):
    cost: float
    variable: int
    moves: list[Move]


class HintSearch:
    """Works on a state whose position has a solution. `start` is the mark from which its proofs are played."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.start = state.store[at.LEVEL_START] = state.mark
        self._open = set(state.open_answers().tolist())
        # Where each refutation places a value, the proofs themselves can be compared, which is finer than by depth.
        state.notes[on.PAIRS_APART] = not state.reasoner.two_valued

    def proofs(self, highest: int) -> list[Proof]:
        """The easiest first, by no depth above the `highest`."""
        self.state.notes[on.HIGHEST] = highest
        log, placed = self._deduce()
        wanted = COMPARED + len(self._open) // 20
        # One proof for each move that placed something, since it brings all that it placed.
        last = {variable: move for move in log for variable in move.writes if variable in placed}
        goals = {move: variable for variable, move in sorted(last.items(), reverse=True)}
        first = [goals[move] for move in log if move in goals][: SLICED + wanted]
        rough = sorted((self._proof(each, leading_to(log, [each])) for each in first), key=lambda proof: proof[:2])
        found = []
        for _, variable, moves in [*islice(self._only_places(placed), wanted), *rough[:wanted]]:
            # A propagator may do less on a narrower domain, so on rare occasions only the whole log is a proof.
            proves = partial(self._places, variable)
            if moves := next(filter(proves, (moves, log)), []):
                found.append(self._proof(variable, fewest(moves, proves)))
        return sorted(found, key=lambda proof: proof.cost)

    def _deduce(self) -> tuple[list[Move], dict[int, int]]:
        """Reason until a value is placed or nothing more follows. Return the moves, and the values."""
        state, log = self.state, []
        while True:
            moves = logged(state, on.ROUND)
            if state.failed:
                raise InternalFault("reasoning found a contradiction in a position that has a solution")
            log += moves
            if not (placed := self._placed()) and state.settled:
                if state.do(on.PROBE_ALL) != on.DONE:
                    return log, {}
                log += self._refute()
                placed = self._placed()
            if placed:
                return log, placed

    def _placed(self) -> dict[int, int]:
        fixed = self._open.difference(self.state.open_answers().tolist())
        return {variable: self.state.values(variable)[0] for variable in sorted(fixed)}

    def _refute(self) -> list[Move]:
        state, notes = self.state, self.state.notes
        found = state.notebook[notes[on.ANSWERS_STOP] : notes[on.FOUND_TOP]].reshape(-1, on.REFUTATION)
        easiest = found[np.argsort(found[:, on.EFFORT], kind="stable")[:REFUTATIONS]].tolist()
        depth = on.PAIR if notes[on.FOUND_DEPTH] == on.SHORT else notes[on.FOUND_DEPTH]
        moves = [refutation(state, variable_at(x), value, depth) for x, value, _ in easiest]
        state.do(on.PLAY, [word for x, value, _ in easiest for word in (on.DROP, x, value)])
        return moves

    def _only_places(self, placed: dict[int, int]) -> Iterator[Proof]:
        """Values that have one place left in an all-different, seen from where else the same value stands.

        The log has only the first way in which each value came to be placed, which is seldom the one a player sees.
        """
        state, reasoner = self.state, self.state.reasoner
        units = [(len(reasoner.scope(p) & self._open), each, p) for each in placed for p, _ in reasoner.rivals(each)]
        if not units:
            return
        state.do(on.PLAY, (on.UNDO, self.start, 0))
        holders: dict[int | None, list[int]] = {}
        for variable in reasoner.program.answers.tolist():
            holders.setdefault(state.value(variable), []).append(variable)
        for _, variable, p in sorted(units)[:SLICED]:
            others = (reasoner.scope(p) & self._open) - {variable}
            rivals = [rival for holder in holders.get(placed[variable], ()) for rival in reasoner.rivals(holder)]
            moves = [move_of(state, q, own) for q, own in rivals if not others.isdisjoint(reasoner.scope(q))]
            if self._places(variable, moves := [*moves, move_of(state, p, writes=[variable])]):
                yield self._proof(variable, moves)

    def _places(self, variable: int, moves: list[Move]) -> bool:
        self.state.do(on.PLAY, [on.UNDO, self.start, 0, *script_of(moves)])
        bits = self.state.store[address(variable) + at.BITS]
        return not bits & bits - 1

    def _proof(self, variable: int, moves: list[Move]) -> Proof:
        return Proof(sum(map(self._cost, moves)), variable, moves)

    def _cost(self, move: Move) -> float:
        """About how many things a player must look at."""
        if move.kind == on.SUPPOSE:
            return 4 + sum(map(self._cost, move.inner))
        if move.kind == on.STRIKE:
            return 1
        return 0.2 if move.member < 0 else 2 + len((move.reads & self._open) - move.writes) / 4
