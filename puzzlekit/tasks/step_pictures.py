"""A picture for each sentence of an explanation: the position after it, with the variables that it is about marked."""

from collections.abc import Iterator
from typing import cast

from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.scene import Scene
from puzzlekit.puzzle.steps import Explanation, Variable
from puzzlekit.tasks.entries import possible
from puzzlekit.tasks.results import Subject
from puzzlekit.tasks.viewing import mistaken, position


def pictures_of(told: Explanation, first: int = 0) -> Iterator[tuple[str, Scene]]:
    """The conflict, or each mistake or step from the one at `first` on. Only those that are taken are drawn."""
    if not (told.conflict or told.mistakes or told.steps):
        return
    subject = cast(Subject, told.puzzle)
    model = model_of(subject)
    blocks = {block.name: block for block in model._blocks}

    def numbers(variables: tuple[Variable, ...]) -> list[int]:
        return [number for array, index in variables if (number := blocks[array].variable(index)) is not None]

    if told.conflict:
        scene = told.scene or mistaken(subject, model, {}, numbers(told.involved))
        yield f"{told.summary} {'; '.join(told.conflict)}", scene
    for mistake in told.mistakes[first:]:
        yield mistake.sentence, mistaken(subject, model, told._entries, numbers(mistake.involved))
    decided = possible(model, {**told._entries, **model._givens})
    for at, step in enumerate(told.steps, len(told.mistakes)):
        changed = numbers(tuple(fact[:2] for fact in step.facts))
        placed = [(number, fact) for number, fact in zip(changed, step.facts, strict=True) if fact.op == "="]
        decided |= {number: model._block_of(number).number(fact.value) for number, fact in placed}
        if at >= first:
            reasons = numbers(step.involved)
            scene = step.scene or position(subject, model, decided, {"reason": reasons, "conclusion": changed})
            yield step._titled, scene


def last_picture(told: Explanation) -> list[Scene]:
    """It alone, or none if there is nothing to show."""
    last = max(len(told.mistakes) + len(told.steps) - 1, 0)
    return [scene for _, scene in pictures_of(told, last)][-1:]
