"""Give the easiest next step from a player's position, or every step."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.model import Model
from puzzlekit.puzzle.answers import decided_in
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.scene import Scene
from puzzlekit.puzzle.steps import Explanation, Step, Variable
from puzzlekit.reasoning.clashes import clash, wrong_entries
from puzzlekit.reasoning.deductions import Deduction
from puzzlekit.reasoning.grading import ladder_of
from puzzlekit.reasoning.oracle import Oracle
from puzzlekit.reasoning.path import Path
from puzzlekit.reasoning.wording import MARKED, Voice, listed, sentence
from puzzlekit.tasks.judging import judge, place
from puzzlekit.tasks.results import Subject, Written
from puzzlekit.tasks.viewing import masked, position, possible

OUT_OF_TIME = "Undecided: time ran out."


def hint(puzzle: Subject, answer: Written | None = None, timeout: float | None = None) -> Explanation:
    """The easiest value to place next, after the eliminations that it needs; or first, the answer's mistakes.

    The `answer` is text, or shaped like a solution with None for undecided. A step says only what all solutions share.
    """
    return _reasoned(puzzle, answer, timeout, whole=False)


def explain(puzzle: Subject, answer: Written | None = None, timeout: float | None = None) -> Explanation:
    """Every step from the `answer` to the solution, or the clues and rules that leave none."""
    return _reasoned(puzzle, answer, timeout, whole=True)


def pictures_of(told: Explanation) -> Iterator[tuple[str, Scene]]:
    """Each sentence, with the position after it and the variables that it is about marked."""
    subject = cast(Subject, told.puzzle)
    model = model_of(subject)

    def numbers(variables: tuple[Variable, ...]) -> list[int]:
        blocks = {block.name: block for block in model._blocks}
        return [number for array, index in variables if (number := blocks[array].variable(index)) is not None]

    decided = possible(model, {**told._entries, **model._givens})
    if told.conflict:
        scene = told.scene or position(subject, model, model._givens, {"broken": numbers(told.involved)})
        yield f"{told.summary} {'; '.join(told.conflict)}", scene
    for mistake in told.mistakes:
        yield mistake.sentence, position(subject, model, decided, {"broken": numbers(mistake.involved)})
    for step in told.steps:
        changed = numbers(tuple(fact[:2] for fact in step.facts))
        decided |= {number: fact.value for number, fact in zip(changed, step.facts, strict=True) if fact.op == "="}
        reasons = numbers(step.involved)
        yield step.sentence, step.scene or position(subject, model, decided, {"reason": reasons, "conclusion": changed})


def _entries(subject: Subject, model: Model, answer: Written | None) -> dict[int, int]:
    entries = {} if answer is None else decided_in(subject, model, answer, unfinished=True)
    if isinstance(answer, str) and (whole := decided_in(subject, model, answer)) != entries:
        # Dots beside filled cells are empty ones only if that finishes the puzzle.
        entries = whole if judge(subject, answer, "backtracking").status == "correct" else entries
    if any(abs(value) > limits.VALUE for value in entries.values()):
        raise InputError(f"the answer is past the limit: a value is at most {limits.VALUE:,} in size")
    return entries


def _reasoned(subject: Subject, answer: Written | None, timeout: float | None, whole: bool) -> Explanation:
    deadline, model = Deadline(timeout), model_of(subject)
    entries = _entries(subject, model, answer)
    try:
        told = None
        if isinstance(subject, Puzzle):
            own = subject.explain if whole else subject.hint
            told = own(masked(model, entries), timeout)
        told = told or _by_rules(subject, model, answer, entries, deadline, whole)
    except Undecided:
        told = Explanation("unknown", summary=OUT_OF_TIME)
    return replace(told, puzzle=subject, _entries=entries)


def _by_rules(
    subject: Subject, model: Model, answer: Written | None, entries: dict[int, int], deadline: Deadline, whole: bool
) -> Explanation:
    voice = Voice(subject if isinstance(subject, Puzzle) else None, model, partial(place, subject, model))
    oracle = Oracle(ladder_of(model, deadline), deadline)
    legal = all(value in model._block_of(each).values(each) for each, value in entries.items())
    legal = legal and all(model._givens.get(each, value) == value for each, value in entries.items())
    solution = oracle.solution(entries | model._givens) if legal else None
    if solution is not None:
        evaluator.verify(model, solution[None])
        return _steps(Path(model, entries | model._givens, solution, deadline), voice, whole)
    if answer is None or (solution := oracle.solution(model._givens)) is None:
        return _conflict(model, oracle, voice)
    arrays = {name: values.tolist() for name, values in masked(model, entries).items()}
    verdict = judge(subject, arrays, "backtracking", deadline.remaining)
    mistakes = [
        Step(f"A mistake: {fault}.", rules=(fault,), involved=voice.variables(culprits))
        for fault, culprits in zip(verdict.broken, verdict._culprits, strict=True)
    ]
    deadline.check()
    own = {each: value for each, value in entries.items() if each not in model._givens}
    for wrong in [] if mistakes else wrong_entries(model._givens, own, solution.tolist(), oracle):
        said = listed(voice.has(*entry) for entry in wrong.items())
        mistakes.append(Step(f"A mistake: there is no solution in which {said}.", involved=voice.variables(wrong)))
    return Explanation("solved", mistakes=tuple(mistakes), summary="Take that back before going on.")


def _steps(path: Path, voice: Voice, whole: bool) -> Explanation:
    told: list[Deduction] = []
    steps: list[Step] = []
    try:
        for deductions in path:
            told += deductions
            if not whole:
                break
            if len(told) > 100:  # so that little is left to word when time runs out
                steps += voice.steps(told)
                told = []
    except Undecided:
        return Explanation("unknown", (*steps, *voice.steps(told)), summary=OUT_OF_TIME)
    steps += voice.steps(told)
    if not path.open_answers():
        summary = "That finishes the puzzle." if steps else "The puzzle is finished: every rule holds."
    elif whole or not steps:
        summary = "Nothing more is forced: there are several solutions from here, so the next move is a free choice."
    else:
        summary = ""
    return Explanation("solved", tuple(steps), summary=summary)


def _conflict(model: Model, oracle: Oracle, voice: Voice) -> Explanation:
    givens, members = clash(model, oracle)
    sentences = (*(voice.has(*given) for given in givens.items()), *map(voice.rule, members))
    scopes = [] if givens else [evaluator.scope(model, member) for member in members]
    involved = voice.variables({*givens, *(each for scope in scopes if len(scope) <= MARKED for each in scope)})
    summary = sentence(f"no solution: {'these cannot all hold' if sentences[1:] else 'this cannot hold'}")
    return Explanation("unsolvable", conflict=sentences, involved=involved, summary=summary)
