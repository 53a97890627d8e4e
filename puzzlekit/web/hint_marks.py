"""What the page draws over its board for a hint: the frames, the working, and the numbers of the rows and columns."""

from collections.abc import Sequence
from copy import copy

from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.puzzle.steps import Explanation, Step
from puzzlekit.render.vector import elements
from puzzlekit.render.working_shapes import numbering, working_shapes
from puzzlekit.tasks.entries import Entries
from puzzlekit.tasks.step_working import add_working
from puzzlekit.web.board import Board


def hint_marks(board: Board, told: Explanation, entries: Entries, steps: Sequence[Step]) -> str:
    """For some of the hint's steps or mistakes, as SVG elements."""
    involved = [board.variable(*each) for each in (*told.involved, *(at for step in steps for at in step.involved))]
    reasons = board.places(involved, board.model._givens | entries)
    reasons = list(sketch_of(told.scene).highlights) if told.scene else reasons
    facts = [fact for step in steps for fact in step.facts]
    placed = {board.variable(fact.array, fact.index): fact.value for fact in facts if fact.op == "="}
    moves = {at: board.model._block_of(at).number(value) for at, value in placed.items()}
    concluded = board.places(moves or [board.variable(fact.array, fact.index) for fact in facts], moves)
    sketch = copy(board.sketch)
    sketch.pencil_marks = {}
    earlier = {fact for step in told.steps for fact in step.facts}
    add_working(sketch, board.model, steps or [Step(" ".join(told.conflict))], earlier)
    return (
        board.marks(reasons, "broken" if told.mistakes else "reason")
        + board.marks(concluded)
        + elements([*working_shapes(sketch), *numbering(sketch, board.view)])
    )
