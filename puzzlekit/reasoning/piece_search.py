"""Find a piece, such as a rectangle, that single rules force, so that one step can place the whole of it."""

from collections.abc import Mapping
from functools import cache, partial

from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model

from . import probing_layout as on
from .deductions import Change, Deduction
from .moves import Move, Propagation, fewest, leading_to, moves_in, script_of
from .state import State

ROUNDS = 3
"""A piece that takes more rounds than this to find is better reached in smaller steps."""


class PieceSearch:
    """Only the pieces that `solution` has can be forced."""

    def __init__(self, model: Model, solution: Ints) -> None:
        self._model, self._solution = model, solution
        self._ties = {
            block.start + flag: meaning.ties_of(flag)
            for block in model._blocks
            if (meaning := model._meanings.get(block.name))
            for flag in solution[block.start : block.stop].nonzero()[0].tolist()
        }
        """For each of those pieces, the rule members that tie it to the answer."""
        self._scope = cache(partial(evaluator.scope, model))

    def easiest(self, state: State, placed: Mapping[int, int]) -> Deduction | None:
        """The deduction that places all the open answers of one piece, if any piece is forced."""
        start, log = state.checkpoint(), list[Move]()
        unplaced = set(state.reasoner.answers).difference(placed)
        for _ in range(ROUNDS):
            log += moves_in(state.engine, state.logged_round())
            forced = [flag for flag in self._ties if state.is_fixed(flag) and self._needs(flag) & unplaced]
            if forced:
                break
        else:
            return None
        flag = min(forced, key=lambda flag: len(leading_to(log, [flag])))

        def proves(moves: list[Move]) -> bool:
            state.play([on.REWIND, start, 0, *script_of(moves)])
            return state.is_fixed(flag)

        proof = fewest(next(filter(proves, (leading_to(log, [flag]), log))), proves)
        members = [move.constraint.member for move in reversed(proof) if isinstance(move, Propagation)]
        changes = [Change(each, (int(self._solution[each]),), ()) for each in sorted(self._needs(flag) & unplaced)]
        involved = set[int]().union(*(move.reads for move in proof)) & state.reasoner.answers
        named = [member for member in dict.fromkeys(members) if member >= 0]
        return Deduction("piece", changes, named, self._ties[flag], involved, piece=flag)

    def _needs(self, flag: int) -> set[int]:
        return set[int]().union(*map(self._scope, self._ties[flag]))
