"""Have the plugin change a proposal until it has one solution and a score within the level.

This is a local search. While a puzzle is ambiguous or too hard, a change is kept if it leaves little more open than
before. Once it is only too easy, it is shaken and mended again, and the hardest that has been sound is kept.
"""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.generating.proposals import Proposal, mended
from puzzlekit.generating.target import Merit, Target
from puzzlekit.model.blocks import Ints, arrays_of
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of

Arrays = Mapping[str, Ints]

MENDS = 3000
STALLED = 100
"""Changes in a row that leave no fewer answers open than ever before, after which mending gives up."""
SHAKES = 20
"""Times in a row that a puzzle is shaken without getting harder, before another is proposed."""
TOLERANCE = 2
"""A change that leaves this many more answers open is kept half the time."""


class Sound(NamedTuple):
    """A proposal with one solution, which is not too hard."""

    proposal: Proposal
    merit: Merit


class Mender:
    """`left` is its allowance of changes, over all proposals. A puzzle is judged by what `shown` leaves of it."""

    def __init__(self, chance: Chance, deadline: Deadline, shown: Callable[[Puzzle], Puzzle]) -> None:
        self._chance, self._deadline, self._shown = chance, deadline, shown
        self.left = MENDS

    def mended(self, proposal: Proposal, target: Target, may_be_easy: bool) -> Sound | None:
        best, idle = self._sound(proposal, target), 0
        while best and not (may_be_easy or best.merit.is_wanted) and idle < SHAKES and self.left > 0:
            shaken = self._changed(best.proposal, self._position(best.proposal), None)
            if shaken is None or (found := self._sound(shaken, target)) is None:
                break
            idle = 0 if found.merit > best.merit else idle + 1
            best = found if found.merit >= best.merit else best
        return best

    def _sound(self, proposal: Proposal | None, target: Target) -> Sound | None:
        kept, kept_open, least_open, stalled = None, math.inf, math.inf, 0
        while proposal:
            position = self._position(proposal)
            if merit := target.merit(position):
                return Sound(proposal, merit)
            still_open = len(position.reasoned().open_answers())
            if kept is None or self._chance.fraction() < 0.5 ** (max(still_open - kept_open, 0) / TOLERANCE):
                kept, kept_open = (proposal, position), still_open
            least_open, stalled = (still_open, 0) if still_open < least_open else (least_open, stalled + 1)
            proposal = self._changed(*kept, target) if self.left > 0 and stalled < STALLED else None
        return None

    def _position(self, proposal: Proposal) -> Position:
        return Position.of(model_of(self._shown(proposal.puzzle)), self._deadline)

    def _changed(self, proposal: Proposal, position: Position, target: Target | None) -> Proposal | None:
        """One change, against a second solution if there is one, and otherwise against a wrong guess."""
        self.left -= 1
        puzzle, wanted = proposal
        program = position.reasoner.program
        found = [arrays_of(program._blocks, values) for values in position.search(2, SEARCH_STEPS)[0]]
        if wanted is None or not (any(_same(wanted, each) for each in found) or _solves(wanted, position)):
            if not found:
                return None
            wanted = found[0]
        others = [each for each in found if not _same(wanted, each)]
        rival = others[0] if others else self._guess(wanted, position, target)
        changed = rival and mended(puzzle, wanted, rival, self._chance)
        return Proposal(changed.puzzle, changed.solution or wanted) if changed else None

    def _guess(self, solution: Arrays, position: Position, target: Target | None) -> Arrays | None:
        """The solution with one wrong value: where the target's reasoning is stuck or, with none, anywhere."""
        program = position.reasoner.program
        values_of = program.values if target is None else target.reasoned(position).values
        doubtful = [each for each in program.answers.tolist() if values_of(each)[1:] and each not in position.givens]
        if not doubtful:
            return None
        variable = self._chance.pick(doubtful)
        block = next(block for block in program._blocks if variable < block.stop)
        values, index = solution[block.name].copy(), block.index(variable)
        values[index] = self._chance.pick([value for value in values_of(variable)[:64] if value != values[index]])
        return {**solution, block.name: values}


def _same(one: Arrays, other: Arrays) -> bool:
    return all(np.array_equal(one[name], other[name]) for name in other)


def _solves(solution: Arrays, position: Position) -> bool:
    program = position.reasoner.program
    arrays = [solution[block.name].ravel() for block in program._blocks if block.is_answer]
    givens = dict(zip(program.answers.tolist(), np.concatenate(arrays).tolist(), strict=True))
    if any(givens.get(variable, value) != value for variable, value in position.givens.items()):
        return False
    return bool(Position(position.reasoner, givens, (), position.deadline).search(1, SEARCH_STEPS)[0])
