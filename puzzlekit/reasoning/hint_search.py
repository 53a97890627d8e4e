"""Find the easiest ways to place a value from one position."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzlekit.errors import InternalFault

from . import probing_layout as on
from .ladder import ladder_of
from .moves import Move, Refutation, Use, fewest, leading_to, moves_in, refutation, run_of, script_of, strike_of, use_of
from .state import State

COMPARED = 6
"""The number of proofs that are cut down and compared, with one more for every twenty open answers."""
ESTIMATED = 100
"""The number of further proofs whose cost is only estimated, in order to choose those."""
REFUTATIONS = 24
"""The most refutations that are taken from one probing pass, the easiest first."""


class Proof(NamedTuple):
    cost: float
    variable: int
    moves: list[Move]


class HintSearch:
    """Works on a position that has a solution. `start` is the checkpoint from which its proofs are played."""

    def __init__(self, state: State) -> None:
        self.state, self._engine = state, state.engine
        self.start = state.checkpoint()
        self._open = set(state.open_answers().tolist())

    def proofs(self, deepest: int) -> list[Proof]:
        """The proofs that reason no more deeply than `deepest`, the easiest first."""
        log, placed = self._deduce(deepest)
        wanted = COMPARED + len(self._open) // 20
        # One proof for each move that placed something, since it brings all that it placed.
        last = {variable: move for move in log for variable in move.writes if variable in placed}
        goals = {move: variable for variable, move in sorted(last.items(), reverse=True)}
        first = [goals[move] for move in log if move in goals][: ESTIMATED + wanted]
        rough = sorted((self._proof(each, leading_to(log, [each])) for each in first), key=lambda proof: proof[:2])
        found = []
        for _, variable, moves in [*islice(self._hidden_singles(placed), wanted), *rough[:wanted]]:
            # A propagator may do less on a narrower domain, so on rare occasions only the whole log is a proof.
            proves = partial(self._places, variable)
            if moves := next(filter(proves, (moves, log)), []):
                found.append(self._proof(variable, fewest(moves, proves)))
        return sorted(found, key=lambda proof: proof.cost)

    def _deduce(self, deepest: int) -> tuple[list[Move], dict[int, int]]:
        """Reason until a value is placed or nothing more follows. Return the moves, and the values."""
        state, log = self.state, list[Move]()
        while True:
            log += moves_in(self._engine, state.logged_round())
            if state.failed:
                raise InternalFault("reasoning found a contradiction in a position that has a solution")
            if not (placed := self._placed()) and state.settled:
                if not (refuted := self._refute(deepest)):
                    return log, {}
                log += refuted
                placed = self._placed()
            if placed:
                return log, placed

    def _placed(self) -> dict[int, int]:
        fixed = self._open.difference(self.state.open_answers().tolist())
        return {variable: self.state.values(variable)[0] for variable in sorted(fixed)}

    def _refute(self, deepest: int) -> Sequence[Move]:
        """Make the easiest moves of the easiest rung that has any, and return them."""
        state, moves = self.state, list[Move]()
        for rung in ladder_of(state.reasoner).rungs:
            if rung.finder:
                findings = sorted(rung.finder(state), key=lambda finding: finding.size)
                moves += [use_of(state, finding) for finding in findings[:REFUTATIONS]]
                state.play(script_of(moves))
            elif rung.depth <= deepest:
                _, found = state.refutations(rung.depth)
                easiest = found[np.argsort(found[:, on.EFFORT], kind="stable")[:REFUTATIONS], : on.EFFORT].tolist()
                moves += [refutation(state, each, value, rung.depth) for each, value in easiest]
                state.remove(easiest)
            if moves or rung.depth > deepest:
                break
        return moves

    def _hidden_singles(self, placed: dict[int, int]) -> Iterator[Proof]:
        """Values that have one place left in an all-different, seen from where else the same value stands.

        The log has only the first way in which each value came to be placed, which is seldom the one a player sees.
        """
        state, engine = self.state, self._engine
        units = [(len(unit.scope & self._open), each, unit.handle) for each in placed for unit in engine.groups(each)]
        if not units:
            return
        state.rewind(self.start)
        holders: dict[int | None, list[int]] = {}
        for variable in state.reasoner.program.answers.tolist():
            holders.setdefault(state.value(variable), []).append(variable)
        for _, variable, handle in sorted(units)[:ESTIMATED]:
            unit = engine.constraint(handle)
            others = (unit.scope & self._open) - {variable}
            moves: list[Move] = [
                strike_of(engine, holder, number)
                for holder in holders.get(placed[variable], ())
                for number, group in enumerate(engine.groups(holder))
                if not others.isdisjoint(group.scope)
            ]
            moves.append(run_of(engine, unit, [variable]))
            if self._places(variable, moves):
                yield self._proof(variable, moves)

    def _places(self, variable: int, moves: Sequence[Move]) -> bool:
        self.state.play([on.REWIND, self.start, 0, *script_of(moves)])
        return self.state.is_fixed(variable)

    def _proof(self, variable: int, moves: list[Move]) -> Proof:
        return Proof(sum(map(self._cost, moves)), variable, moves)

    def _cost(self, move: Move) -> float:
        """About how many things a player must look at."""
        if isinstance(move, Refutation):
            return 4 + sum(map(self._cost, move.chain))
        if isinstance(move, Use):
            return 4 + move.finding.size
        if move.source is not None:
            return 1
        return 0.2 if move.constraint.member < 0 else 2 + len((move.reads & self._open) - move.writes) / 4
