"""Find the easiest ways to place a value from one position."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzlekit.backends.backtracking import layout as at
from puzzlekit.errors import InternalFault

from . import notes as on
from .desk import Desk, address, variable_at
from .moves import Move, fewest, leading_to, logged, move_of, refutation, script_of

COMPARED = 6
"""Proofs that are cut down and compared, with one more for every twenty open answers."""
SLICED = 100
REFUTATIONS = 24
"""The most that are taken from one sweep, the easiest first."""


class Proof(NamedTuple):
    cost: float
    variable: int
    moves: list[Move]


class Prover:
    """Works on a desk whose position has a solution. `start` is the mark from which its proofs are played."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.start = desk.store[at.LEVEL_START] = desk.mark
        self._open = set(desk.open_answers().tolist())
        # Where each refutation places a value, the proofs themselves can be compared, which is finer than by rung.
        desk.notes[on.PAIRS_APART] = not desk.ladder.two_valued

    def proofs(self, highest: int) -> list[Proof]:
        """The easiest first, by no rung above the `highest`."""
        self.desk.notes[on.HIGHEST] = highest
        log, placed = self._climb()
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

    def _climb(self) -> tuple[list[Move], dict[int, int]]:
        """Reason until a value is placed or nothing more follows. Return the moves, and the values."""
        desk, log = self.desk, []
        while True:
            moves = logged(desk, on.WAVE)
            if desk.failed:
                raise InternalFault("reasoning found a contradiction in a position that has a solution")
            log += moves
            if not (placed := self._placed()) and desk.settled:
                if desk.do(on.SWEEP) != on.DONE:
                    return log, {}
                log += self._refute()
                placed = self._placed()
            if placed:
                return log, placed

    def _placed(self) -> dict[int, int]:
        fixed = self._open.difference(self.desk.open_answers().tolist())
        return {variable: self.desk.values(variable)[0] for variable in sorted(fixed)}

    def _refute(self) -> list[Move]:
        desk, notes = self.desk, self.desk.notes
        found = desk.notebook[notes[on.ANSWERS_STOP] : notes[on.FOUND_TOP]].reshape(-1, on.REFUTATION)
        easiest = found[np.argsort(found[:, on.EFFORT], kind="stable")[:REFUTATIONS]].tolist()
        rung = on.PAIR if notes[on.FOUND_RUNG] == on.SHORT else notes[on.FOUND_RUNG]
        moves = [refutation(desk, variable_at(x), value, rung) for x, value, _ in easiest]
        desk.do(on.PLAY, [word for x, value, _ in easiest for word in (on.DROP, x, value)])
        return moves

    def _only_places(self, placed: dict[int, int]) -> Iterator[Proof]:
        """Values that have one place left in an all-different, seen from where else the same value stands.

        The log has only the first way in which each value came to be placed, which is seldom the one a player sees.
        """
        desk, ladder = self.desk, self.desk.ladder
        units = [(len(ladder.scope(p) & self._open), each, p) for each in placed for p, _ in ladder.rivals(each)]
        if not units:
            return
        desk.do(on.PLAY, (on.UNDO, self.start, 0))
        holders: dict[int | None, list[int]] = {}
        for variable in ladder.program.answers.tolist():
            holders.setdefault(desk.value(variable), []).append(variable)
        for _, variable, p in sorted(units)[:SLICED]:
            others = (ladder.scope(p) & self._open) - {variable}
            rivals = [rival for holder in holders.get(placed[variable], ()) for rival in ladder.rivals(holder)]
            moves = [move_of(desk, q, own) for q, own in rivals if not others.isdisjoint(ladder.scope(q))]
            if self._places(variable, moves := [*moves, move_of(desk, p, writes=[variable])]):
                yield self._proof(variable, moves)

    def _places(self, variable: int, moves: list[Move]) -> bool:
        self.desk.do(on.PLAY, [on.UNDO, self.start, 0, *script_of(moves)])
        bits = self.desk.store[address(variable) + at.BITS]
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
