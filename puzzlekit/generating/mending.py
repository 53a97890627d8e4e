"""Have the plugin change a proposal until it has one solution and is no harder than wanted."""

from collections.abc import Mapping

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.generating.chance import Chance, arrays_of
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.generating.proposals import Proposal, unpacked
from puzzlekit.model.blocks import Ints
from puzzlekit.puzzle.declaring import model_of

Arrays = Mapping[str, Ints]


def mended(proposal: Proposal, ceiling: float, chance: Chance, deadline: Deadline) -> Proposal | None:
    """One change, against a second solution or else against a guess that the level's reasoning cannot refute."""
    puzzle, wanted = proposal
    model = model_of(puzzle)
    position = Position.of(model, deadline)
    found = [arrays_of(model, values) for values in position.search(2, SEARCH_STEPS)[0]]
    if wanted is not None and not any(_same(wanted, each) for each in found) and not _solves(wanted, position):
        wanted = None
    if wanted is None and not found:
        return None
    wanted = found[0] if wanted is None else wanted
    rival = next((each for each in found if not _same(wanted, each)), None) or _guess(wanted, position, ceiling, chance)
    if rival is None or (changed := unpacked(type(puzzle), "mend", puzzle.mend(chance, wanted, rival))) is None:
        return None
    return Proposal(changed.puzzle, wanted if changed.solution is None else changed.solution)


def _same(one: Arrays, other: Arrays) -> bool:
    return all(np.array_equal(one[name], other[name]) for name in other)


def _solves(solution: Arrays, position: Position) -> bool:
    program = position.ladder.program
    arrays = [solution[block.name].ravel() for block in program.blocks if block.is_answer]
    givens = dict(zip(program.answers.tolist(), np.concatenate(arrays).tolist(), strict=True))
    if any(givens.get(variable, value) != value for variable, value in position.givens.items()):
        return False
    return bool(Position(position.ladder, givens, (), position.deadline).search(1, SEARCH_STEPS)[0])


def _guess(solution: Arrays, position: Position, ceiling: float, chance: Chance) -> Arrays | None:
    """The solution with one wrong value, at a place where reasoning is stuck."""
    desk = position.reasoned(ceiling)
    if not len(still_open := desk.open_answers()):
        return None
    variable = chance.pick(still_open.tolist())
    block = next(block for block in position.ladder.program.blocks if variable < block.stop)
    values, index = solution[block.name].copy(), block.index(variable)
    values[index] = chance.pick([value for value in desk.values(variable)[:64] if value != values[index]])
    return {**solution, block.name: values}
