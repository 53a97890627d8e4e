"""Grade a puzzle by the reasoning that it needs."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InternalFault, Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.steps import OWN_METHOD, Grade
from puzzlekit.reasoning.grading import band, hardest_single, rate_state, reasoner_of
from puzzlekit.reasoning.oracle import Oracle
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.techniques import technique_named
from puzzlekit.tasks.results import OUT_OF_TIME, Subject
from puzzlekit.tasks.time_limit import time_limited


@time_limited(lambda puzzle: Grade("unknown", summary=OUT_OF_TIME, puzzle=puzzle))
def grade(puzzle: Subject, timeout: float | None = None) -> Grade:
    """Score a puzzle by the hardest technique that it needs and then by how much, and name its band."""
    return graded(puzzle, Deadline(timeout), naming=True)


def graded(puzzle: Subject, deadline: Deadline, naming: bool) -> Grade:
    """Without `naming`, a puzzle that single rules finish gets no technique, which saves telling those apart."""
    try:
        own = puzzle.grade(deadline._timeout) if isinstance(puzzle, Puzzle) else None
        if own and own.status == "solved":
            own = replace(own, technique=own.technique or OWN_METHOD)
        return replace(own or _by_rules(puzzle, deadline, naming), puzzle=puzzle)
    except Undecided:
        return Grade("unknown", summary=OUT_OF_TIME, puzzle=puzzle)


def _by_rules(subject: Subject, deadline: Deadline, naming: bool) -> Grade:
    model = model_of(subject)
    reasoner = reasoner_of(model, deadline)
    state, oracle = State(reasoner, model._givens, deadline=deadline), Oracle(reasoner, deadline)
    rating = rate_state(state)
    solution = None if rating.broken else _solution(model, state, oracle)
    if solution is None:
        return Grade("unsolvable", summary="No solution, so no grade.")
    technique = rating.technique or (hardest_single(state) if naming else None)
    summary = f"Hardest step: {technique_named(technique).title}." if technique else "There is nothing to work out."
    answers = () if rating.solved else reasoner.program.answers.tolist()
    if any(oracle.solution(model._givens, unlike=(each, int(solution[each]))) is not None for each in answers):
        summary = "It has several solutions, so no reasoning can finish it without a guess."
    bands = subject.bands if isinstance(subject, Puzzle) else Puzzle.bands
    return Grade("solved", band(rating.score, bands), rating.score, summary, technique=technique)


def _solution(model: Model, state: State, oracle: Oracle) -> Ints | None:
    """A verified solution. Taking the one that reasoning has reached saves compiling and running a search."""
    values = [state.value(variable) for variable in range(model._size)]
    if None not in values:
        reached = np.array(values, np.int64)
        with suppress(InternalFault):  # reasoning does not test a predicate with too many cases, so one may be broken
            evaluator.verify(model, reached[None])
            return reached
    if (found := oracle.solution(model._givens)) is not None:
        evaluator.verify(model, found[None])
    return found
