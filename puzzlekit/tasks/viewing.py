"""The scenes that show a puzzle, a position and a result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import ModelError
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.marks import Answer, Emphasis
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.tasks.results import Result, Subject, Written

if TYPE_CHECKING:
    from puzzlekit.tasks.judging import Verdict


def scene_of(puzzle: Subject, answer: Written | None = None) -> Scene:
    """The puzzle as it is printed, or with a solution, or with a player's answer as `check` takes it."""
    model = model_of(puzzle)
    if answer is None:
        return position(puzzle, model, model._givens)
    if isinstance(answer, Mapping) and _is_solution(model, answer):
        return _drawn(puzzle, model, {name: np.ma.asarray(values) for name, values in answer.items()})
    from puzzlekit.puzzle.answers import decided_in

    entries = decided_in(puzzle, model, answer, unfinished=True)
    return position(puzzle, model, possible(model, entries) | model._givens)


def possible(model: Model, entries: Mapping[int, int]) -> dict[int, int]:
    """The entries that are within their domains, which are all that a plugin can be asked to draw."""
    return {each: value for each, value in entries.items() if value in model._block_of(each).values(each)}


def position(
    subject: Subject, model: Model, decided: Mapping[int, int], marked: Mapping[Emphasis, Iterable[int]] | None = None
) -> Scene:
    """The puzzle with some variables decided, and some singled out."""
    scene = _drawn(subject, model, masked(model, decided))
    for kind, variables in (marked or {}).items():
        blocks = [(model._block_of(variable), variable) for variable in variables]
        scene.highlight([(block.name, block.index(variable)) for block, variable in blocks], kind)
    return scene


def scenes_of(result: Result) -> list[Scene]:
    """Each solution, and where the two of an ambiguous puzzle differ; or else the puzzle, and why it has none."""
    subject = result.puzzle
    if result.certificate is not None and isinstance(subject, Puzzle):
        model = model_of(subject)
        if scene := subject.draw_certificate(masked(model, model._givens), result.certificate):
            return [scene]
    scenes = [scene_of(subject, solution) for solution in result.solutions] or [scene_of(subject)]
    if result.status == "multiple" and scenes[0].rows * scenes[0].cols <= limits.DRAWN_CELLS:
        first, second = result.solutions
        for scene in scenes:
            scene.highlight({name: first[name] != second[name] for name in first}, "differs")
    return scenes


def verdict_scene(verdict: Verdict) -> Scene:
    culprits = {variable for variables in verdict._culprits for variable in variables}
    return position(verdict.puzzle, model_of(verdict.puzzle), verdict._decided, {"broken": culprits})


def _is_solution(model: Model, answer: Mapping[str, object]) -> bool:
    """Whether it is whole arrays, which are drawn as they are, however large."""
    shapes = {
        name: isinstance(each, np.ndarray) and each.dtype != object and each.shape for name, each in answer.items()
    }
    return shapes == {block.name: block.shape for block in model._blocks if block.is_answer}


def _drawn(subject: Subject, model: Model, answer: Answer) -> Scene:
    scene = subject.draw(answer) if isinstance(subject, Puzzle) else plain_scene(answer)
    if not isinstance(scene, Scene):
        raise ModelError(f"{type(subject).__name__}.draw() must return a Scene, not {scene!r:.40}")
    if model._givens:
        sketch_of(scene).mark_givens(masked(model, model._givens))
    return scene


def masked(model: Model, decided: Mapping[int, int]) -> Answer:
    answer = {}
    for block in model._blocks:
        if block.is_answer:
            mine = {key - block.start: value for key, value in decided.items() if block.start <= key < block.stop}
            values, hidden = np.zeros(block.size, np.int64 if mine else np.uint8), np.ones(block.size, bool)
            values[list(mine)], hidden[list(mine)] = list(mine.values()), False
            if block.where is not None and not (hidden & block.where).any():  # so that a full answer looks finished
                hidden[:] = False
            answer[block.name] = np.ma.MaskedArray(values, hidden).reshape(block.shape)
    return answer
