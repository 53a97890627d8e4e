"""Give the easiest next step from a player's position, or every step."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once, model_of
from puzzlekit.puzzle.steps import Explanation, Step
from puzzlekit.reasoning.deductions import Deduction
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.mus import conflict, wrong_entries
from puzzlekit.reasoning.narrating import MARKED, Narrator
from puzzlekit.reasoning.oracle import Oracle
from puzzlekit.reasoning.solution_path import SolutionPath
from puzzlekit.reasoning.wording import Wording, listed, sentence
from puzzlekit.tasks.entries import Entries, blanks_of, entries_in, masked, place, refused
from puzzlekit.tasks.judging import is_correct, verdict_on
from puzzlekit.tasks.results import OUT_OF_TIME, Subject, Written
from puzzlekit.tasks.time_limit import time_limited

UNWORDED = 100
"""The most deductions that wait to be put into words, so that little is left to do when time runs out."""


def hint(puzzle: Subject, answer: Written | None = None, timeout: float | None = None) -> Explanation:
    """The easiest value to place next, after the eliminations that it needs; or first, the answer's mistakes.

    The `answer` is text, or shaped like a solution with None for undecided. A step says only what all solutions share.
    """
    return _from_answer(puzzle, answer, timeout, whole=False)


def explain(puzzle: Subject, answer: Written | None = None, timeout: float | None = None) -> Explanation:
    """Every step from the `answer` to the solution, or the clues and rules that leave none."""
    return _from_answer(puzzle, answer, timeout, whole=True)


def reasoned(subject: Subject, model: Model, entries: Entries, deadline: Deadline, whole: bool) -> Explanation:
    """The next step from the entries, or the `whole` of them: the puzzle's own if it has any, or else by its rules."""
    if any(abs(value) > limits.VALUE for value in entries.values()):
        raise InputError(f"the answer is past the limit: a value is at most {limits.VALUE:,} in size")
    try:
        told = None
        if isinstance(subject, Puzzle):
            own = subject.explain if whole else subject.hint
            told = own(masked(model, entries), deadline._timeout)
        told = told or _by_rules(subject, model, entries, deadline, whole)
    except Undecided:
        told = Explanation("unknown", summary=OUT_OF_TIME)
    return replace(told, puzzle=subject, _entries=entries)


@time_limited(lambda subject: Explanation("unknown", summary=OUT_OF_TIME, puzzle=subject))
def _from_answer(subject: Subject, answer: Written | None, timeout: float | None, whole: bool) -> Explanation:
    with declared_once(subject):  # a puzzle's own hook may solve it
        deadline, model = Deadline(timeout), model_of(subject)
        entries = {} if answer is None else _entries(subject, model, answer, deadline)
        return reasoned(subject, model, entries, deadline, whole)


def _entries(subject: Subject, model: Model, answer: Written, deadline: Deadline) -> Entries:
    """On a board of two values, dots beside filled cells are empty ones only if that finishes the puzzle."""
    entries = entries_in(subject, model, answer, unfinished=True)
    in_doubt = sum(block.size for block in model._blocks if block.is_answer and block.domain == range(2))
    if isinstance(answer, str) and len(entries) < in_doubt:
        finished = entries_in(subject, model, answer)
        with suppress(Undecided):
            if finished != entries and is_correct(model, finished, "backtracking", deadline):
                return finished
    return entries


def _by_rules(subject: Subject, model: Model, entries: Entries, deadline: Deadline, whole: bool) -> Explanation:
    wording = Wording(subject if isinstance(subject, Puzzle) else None, model, partial(place, subject, model))
    oracle = Oracle(reasoner_of(model, deadline), deadline)
    solution = None if refused(model, entries) else oracle.solution(entries | model._givens)
    if solution is not None:
        evaluator.verify(model, solution[None])
        path = SolutionPath(model, entries | model._givens, solution, blanks_of(subject, model), deadline)
        return _steps(path, Narrator(wording, path.blanks, whole), whole)
    if not entries or (solution := oracle.solution(model._givens)) is None:
        return _conflict(model, oracle, wording)
    verdict = verdict_on(subject, model, dict(sorted(entries.items())), "backtracking", deadline)
    mistakes = [
        Step(f"A mistake: {fault}.", rules=(rule,), involved=wording.variables(culprits), technique="mistake")
        for rule, fault, culprits in zip(verdict.broken, verdict.faults, verdict._culprits, strict=True)
    ]
    deadline.check()
    own = {each: value for each, value in entries.items() if each not in model._givens}
    for wrong in [] if mistakes else wrong_entries(model._givens, own, solution.tolist(), oracle):
        said = listed(wording.has(*entry) for entry in wrong.items())
        text = f"A mistake: there is no solution in which {said}."
        mistakes.append(Step(text, involved=wording.variables(wrong), technique="mistake"))
    return Explanation("solved", mistakes=tuple(mistakes), summary="Take that back before going on.")


def _steps(path: SolutionPath, narrator: Narrator, whole: bool) -> Explanation:
    told: list[list[Deduction]] = []
    steps: list[Step] = []
    try:
        for deductions in path:
            told.append(deductions)
            if not whole:
                break
            if len(told) > UNWORDED:
                steps += narrator.steps(told)
                told = []
    except Undecided:
        return Explanation("unknown", (*steps, *narrator.steps(told)), summary=OUT_OF_TIME)
    steps += narrator.steps(told)
    if not path.open_answers():
        summary = "That finishes the puzzle." if steps else "The puzzle is finished: every rule holds."
    elif whole or not steps:
        summary = "Nothing more is forced: there are several solutions from here, so the next move is a free choice."
    else:
        summary = ""
    return Explanation("solved", tuple(steps), summary=summary)


def _conflict(model: Model, oracle: Oracle, wording: Wording) -> Explanation:
    givens, members = conflict(model, oracle)
    sentences = (*(wording.has(*given) for given in givens.items()), *map(wording.rule, members))
    scopes = [] if givens else [evaluator.scope(model, member) for member in members]
    involved = wording.variables({*givens, *(each for scope in scopes if len(scope) <= MARKED for each in scope)})
    summary = sentence(f"no solution: {'these cannot all hold' if sentences[1:] else 'this cannot hold'}")
    return Explanation("unsolvable", conflict=sentences, involved=involved, summary=summary)
