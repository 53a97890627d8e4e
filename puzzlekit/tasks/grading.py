"""Grade a puzzle by the reasoning that it needs."""

from dataclasses import replace

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.model import evaluator
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.steps import Grade
from puzzlekit.reasoning.grading import DEPTHS, band, rate, reasoner_of
from puzzlekit.reasoning.oracle import Oracle
from puzzlekit.tasks.results import OUT_OF_TIME, Subject
from puzzlekit.tasks.time_limit import time_limited


@time_limited(lambda puzzle: Grade("unknown", summary=OUT_OF_TIME, puzzle=puzzle))
def grade(puzzle: Subject, timeout: float | None = None) -> Grade:
    """Score a puzzle by the deepest reasoning that it needs and then by how much, and name its band."""
    deadline = Deadline(timeout)
    try:
        own = puzzle.grade(timeout) if isinstance(puzzle, Puzzle) else None
        graded = own or _by_rules(puzzle, deadline)
    except Undecided:
        graded = Grade("unknown", summary=OUT_OF_TIME)
    return replace(graded, puzzle=puzzle)


def _by_rules(subject: Subject, deadline: Deadline) -> Grade:
    model = model_of(subject)
    reasoner = reasoner_of(model, deadline)
    rating, oracle = rate(reasoner, model._givens, deadline=deadline), Oracle(reasoner, deadline)
    solution = None if rating.broken else oracle.solution(model._givens)
    if solution is None:
        return Grade("unsolvable", summary="No solution, so no grade.")
    evaluator.verify(model, solution[None])
    summary = f"It needs {DEPTHS[int(rating.score)]}."
    answers = () if rating.solved else reasoner.program.answers.tolist()
    if any(oracle.solution(model._givens, unlike=(each, int(solution[each]))) is not None for each in answers):
        summary = "It has several solutions, so no reasoning can finish it without a guess."
    bands = subject.bands if isinstance(subject, Puzzle) else Puzzle.bands
    return Grade("solved", band(rating.score, bands), rating.score, summary)
