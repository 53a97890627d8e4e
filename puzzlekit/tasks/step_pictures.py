"""A picture for each sentence of an explanation: the position after it, with what it is about marked."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import cast

from puzzlekit.model.model import Model
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.puzzle.steps import Explanation, Fact, Step, Variable
from puzzlekit.tasks.entries import possible
from puzzlekit.tasks.results import Subject
from puzzlekit.tasks.step_working import add_working
from puzzlekit.tasks.viewing import mistaken, position

DRAWN_TOGETHER = 3
"""The most steps in one picture. The marks of more would hide each other."""


def pictures_of(told: Explanation, first: int = 0, together: int = 1) -> Iterator[tuple[str, Scene]]:
    """The conflict, or each mistake or step from the one at `first` on. Only those that are taken are drawn.

    A picture shows up to `together` steps: its own, and those just before it that placed nothing.
    """
    if not (told.conflict or told.mistakes or told.steps):
        return
    subject = cast(Subject, told.puzzle)
    model = model_of(subject)
    if told.conflict:
        scene = told.scene or mistaken(subject, model, {}, _numbers(model, told.involved))
        said = f"{told.summary} {'; '.join(told.conflict)}"
        yield said, scene if told.scene else _worked(scene, model, [Step(said)])
    for mistake in told.mistakes[first:]:
        scene = mistaken(subject, model, told._entries, _numbers(model, mistake.involved))
        yield mistake.sentence, _worked(scene, model, [mistake])
    decided, gone = possible(model, {**told._entries, **model._givens}), set[Fact]()
    for at, step in enumerate(told.steps):
        placed = [fact for fact in step.facts if fact.op == "="]
        for number, fact in zip(_numbers(model, placed), placed, strict=True):
            decided[number] = model._block_of(number).number(fact.value)
        if at + len(told.mistakes) >= first and step.scene:
            yield step._titled, _worked(Scene._of(copy(sketch_of(step.scene))), model, [Step(step.sentence)])
        elif at + len(told.mistakes) >= first:
            steps = leading_to(told.steps[: at + 1], together)
            reasons = _numbers(model, (variable for each in steps for variable in each.involved))
            scene = position(subject, model, decided, {"reason": reasons, "conclusion": _numbers(model, step.facts)})
            yield step._titled, _worked(scene, model, steps, gone)
        gone.update(step.facts)


def needs_its_picture(step: Step) -> bool:
    """Whether it speaks of marked places, as a step does where there are too many to name."""
    return " marked " in step.sentence


def picture_of(told: Explanation, at: int) -> list[Scene]:
    return [next(pictures_of(told, at))[1]]


def last_picture(told: Explanation) -> list[Scene]:
    """It alone, with the eliminations that lead to it, or none if there is nothing to show."""
    last = max(len(told.mistakes) + len(told.steps) - 1, 0)
    return [scene for _, scene in pictures_of(told, last, DRAWN_TOGETHER)][-1:]


def leading_to(steps: Sequence[Step], most: int = DRAWN_TOGETHER) -> Sequence[Step]:
    """The last step, and those just before it that place nothing."""
    start = max(len(steps) - 1, 0)
    while start > max(len(steps) - most, 0) and all(fact.op == "!=" for fact in steps[start - 1].facts):
        start -= 1
    return steps[start:]


def _worked(scene: Scene, model: Model, steps: Sequence[Step], gone: set[Fact] | None = None) -> Scene:
    add_working(sketch_of(scene), model, steps, gone or ())
    return scene


def _numbers(model: Model, variables: Iterable[Variable | Fact]) -> list[int]:
    blocks = {block.name: block for block in model._blocks}
    return [number for array, index, *_ in variables if (number := blocks[array].variable(index)) is not None]
