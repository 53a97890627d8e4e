"""Puzzles and results as Jupyter shows them. Each function gives None for what it cannot draw."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from puzzlekit import limits, render
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once, model_of
from puzzlekit.puzzle.scene import Scene
from puzzlekit.puzzle.steps import Explanation
from puzzlekit.render.vector import escaped
from puzzlekit.tasks import standings_tables, tables
from puzzlekit.tasks.candidates import Candidates
from puzzlekit.tasks.comparisons import Comparison
from puzzlekit.tasks.generating import Generated
from puzzlekit.tasks.judging import Verdict
from puzzlekit.tasks.results import Result
from puzzlekit.tasks.standings import Standings
from puzzlekit.tasks.step_pictures import pictures_of
from puzzlekit.tasks.viewing import scene_of, scenes_of, verdict_scene

PICTURES = 8
"""Pictures in one output. Further solutions are counted, and further steps are given in words alone."""
VECTOR_CELLS = 50 * 50
"""A larger board is a PNG, since as SVG it would make the notebook slow to open."""
LISTED = 100
"""Sentences in one list."""


def svg(thing: object) -> str | None:
    scene = _first_scene(thing)
    return render.svg(scene) if scene and scene.rows * scene.cols <= VECTOR_CELLS else None


def png(thing: object) -> bytes | None:
    scene = _first_scene(thing)
    return render.png(scene, scale=1) if scene and scene.rows * scene.cols > VECTOR_CELLS else None


def html(thing: object) -> str | None:
    """Pictures with words, for the things that have more to say than one picture does."""
    match thing:
        case Result():
            scenes = _scenes(thing)
            more = len(thing.solutions) - len(scenes)
            return _row(scenes) + _said(thing._summary, f"{more:,} more are not drawn." if scenes and more > 0 else "")
        case Verdict():
            said = f"The answer is {thing.status}.{' These rules are broken:' * bool(thing.broken)}"
            return _row(_scenes(thing)) + _said(said) + _listed("ul", thing.broken)
        case Candidates():
            return _row(_scenes(thing)) + _said(thing.summary)
        case Generated():
            return _row(_scenes(thing)) + _said(f"{thing.difficulty.capitalize()}, from seed {thing.seed}.")
        case Explanation():
            return _explained(thing)
        case Comparison():
            return tables.html_table(tables.HEADINGS, tables.cells_of(thing)) + _said(tables.verdict(thing))
        case Standings():
            table = tables.html_table(standings_tables.HEADINGS, standings_tables.cells_of(thing))
            return table + _said(*standings_tables.conclusions(thing)) + standings_tables.as_cactus(thing)
    return None


def _scenes(thing: object, most: int = PICTURES) -> list[Scene]:
    if isinstance(thing, Scene):
        return [thing] if thing.rows * thing.cols <= limits.DRAWN_CELLS else []
    subject = thing if isinstance(thing, Puzzle) else getattr(thing, "puzzle", None)
    if subject is None:
        return []
    with declared_once(subject):
        if model_of(subject)._size > limits.DRAWN_CELLS:
            return []
        match thing:
            case Puzzle() | Generated():
                return [scene_of(subject)]
            case Result():  # the first of two solutions is marked where the second differs
                return scenes_of(replace(thing, solutions=thing.solutions[: max(most, 2)]))
            case Candidates():
                return [thing.scene()]
            case Verdict():
                return [verdict_scene(thing)]
            case Explanation():
                return [scene for _, scene in islice(pictures_of(thing), most)]
    return []


def _first_scene(thing: object) -> Scene | None:
    return next(iter(_scenes(thing, 1)), None)


def _explained(told: Explanation) -> str:
    scenes = _scenes(told)
    if told.conflict:
        return _row(scenes) + _said(told.summary) + _listed("ul", told.conflict)
    sentences = [step.sentence for step in (*told.mistakes, *told.steps)]
    titles = [""] * len(told.mistakes) + [f"<br><em>{escaped(step.title)}</em>" for step in told.steps]
    method = f"<pre>{'<br>'.join(map(escaped, told.method))}</pre>" if told.method else ""
    if len(sentences) == 1:
        return _row(scenes) + _said(*sentences, *(step.title for step in told.steps)) + _said(told.summary) + method
    return _listed("ol", sentences, scenes, titles) + _said(told.summary) + method


def _picture(scene: Scene) -> str:
    if scene.rows * scene.cols <= VECTOR_CELLS:
        return render.svg(scene)
    return f'<img alt="Puzzle" src="data:image/png;base64,{b64encode(render.png(scene, scale=1)).decode()}">'


def _row(scenes: Sequence[Scene]) -> str:
    pictures = "".join(f"<div>{_picture(scene)}</div>" for scene in scenes)
    return f'<div style="display:flex;flex-wrap:wrap;gap:12px">{pictures}</div>' if scenes else ""


def _said(*sentences: str) -> str:
    return "".join(f"<p>{escaped(sentence)}</p>" for sentence in sentences if sentence)


def _listed(tag: str, sentences: Sequence[str], scenes: Sequence[Scene] = (), markup: Sequence[str] = ()) -> str:
    """Each sentence is followed by its piece of `markup` and its picture, if it has them."""
    items = [
        f"<li>{escaped(text)}{''.join(markup[at : at + 1])}{_row(scenes[at : at + 1])}</li>"
        for at, text in enumerate(sentences[:LISTED])
    ]
    more = f"And {len(sentences) - LISTED:,} more." if sentences[LISTED:] else ""
    return f"<{tag}>{''.join(items)}</{tag}>{_said(more)}" if items else ""
