"""The scenes that show a puzzle, a position and a result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import ModelError
from puzzlekit.model.blocks import Block
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.marks import Answer, Emphasis
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.tasks.entries import entries_in, masked, possible
from puzzlekit.tasks.results import Result, Subject, Written

if TYPE_CHECKING:
    from puzzlekit.tasks.judging import Verdict

SHORT_NUMBERS = range(-99, 1000)
"""Those that fit in a cell."""


def scene_of(puzzle: Subject, answer: Written | None = None) -> Scene:
    """The puzzle as it is printed, or with a solution, or with a player's answer as `check` takes it."""
    model = model_of(puzzle)
    if answer is None:
        return position(puzzle, model, model._givens)
    if isinstance(answer, Mapping) and _is_solution(model, answer):
        return _solved(puzzle, model, answer)
    entries = entries_in(puzzle, model, answer, unfinished=True)
    return position(puzzle, model, possible(model, entries) | model._givens)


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
    subject, model = result.puzzle, model_of(result.puzzle)
    if result.certificate is not None and isinstance(subject, Puzzle):
        scene = subject.draw_certificate(masked(model, model._givens), result.certificate)
        if scene is not None:
            return [scene]
    scenes = [_solved(subject, model, each) for each in result.solutions] or [position(subject, model, model._givens)]
    if result.status == "multiple" and scenes[0].rows * scenes[0].cols <= limits.DRAWN_CELLS:
        first, second = result.solutions
        for scene in scenes:
            scene.highlight({name: first[name] != second[name] for name in first}, "differs")
    return scenes


def verdict_scene(verdict: Verdict) -> Scene:
    culprits = {variable for variables in verdict._culprits for variable in variables}
    return mistaken(verdict.puzzle, model_of(verdict.puzzle), verdict._entries, culprits)


def mistaken(subject: Subject, model: Model, entries: Mapping[int, int], culprits: Iterable[int]) -> Scene:
    """A player's entries as they were written, even over a given or out of range, with those at fault marked."""
    written = {**model._givens, **entries}
    drawable = possible(model, written)
    scene = position(subject, model, drawable, {"broken": culprits})
    sketch = sketch_of(scene)
    for variable in written.keys() - drawable.keys():
        block = model._block_of(variable)
        match sketch.locate(block.name, block.index(variable)):
            case [only] if only.kind == "cell" and written[variable] in SHORT_NUMBERS:
                sketch.texts.setdefault(only.start, str(written[variable]))
    return scene


def _is_solution(model: Model, answer: Mapping[str, object]) -> bool:
    """Whether it is whole arrays of values in range, which are drawn as they are, however large."""

    def fills(block: Block) -> bool:
        values = answer.get(block.name)
        if not isinstance(values, np.ndarray) or values.shape != block.shape or values.dtype.kind not in "iu":
            return False
        shown = np.ma.compressed(values if block.where is None else values.ravel()[block.where])
        return not shown.size or (block.domain[0] <= int(shown.min()) and int(shown.max()) <= block.domain[-1])

    blocks = [block for block in model._blocks if block.is_answer]
    return len(answer) == len(blocks) and all(map(fills, blocks))


def _solved(subject: Subject, model: Model, solution: Mapping[str, Any]) -> Scene:
    blocks = {block.name: block for block in model._blocks}
    return _drawn(subject, model, {name: np.ma.asarray(blocks[name].numbered(each)) for name, each in solution.items()})


def _drawn(subject: Subject, model: Model, answer: Answer) -> Scene:
    scene = subject.draw(answer) if isinstance(subject, Puzzle) else plain_scene(answer)
    if not isinstance(scene, Scene):
        raise ModelError(f"{type(subject).__name__}.draw() must return a Scene, not {scene!r:.40}")
    named = {block.name: block.names for block in model._blocks if block.names}
    for layer in sketch_of(scene).layers if named else ():
        if layer.array in named:
            layer.show_names(named[layer.array])
    if model._givens:
        sketch_of(scene).mark_givens(masked(model, model._givens))
    return scene
