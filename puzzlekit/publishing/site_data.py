"""What a published site knows in place of a server: each board, its solution, its hints, and templates to deal."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.publishing.entries import Chapter, Entry
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once
from puzzlekit.puzzle.making import written
from puzzlekit.tasks.explaining import reasoned
from puzzlekit.tasks.loading import load
from puzzlekit.web import catalogue
from puzzlekit.web.board import Board
from puzzlekit.web.handlers import opened
from puzzlekit.web.playing import hint_in_page

Json: TypeAlias = dict[str, Any]
Parts: TypeAlias = dict[str, Any]
"""The data of a site, by the name under which each part is loaded."""


def kind_in_index(chapter: Chapter, parts: Parts, timeout: float | None, advance: Callable[[], object]) -> Json:
    """Add a part for each puzzle of one kind, and give what the front page must know of them all."""
    (kind, entries), puzzles, labels = chapter, [], {}
    for number, entry in entries:
        try:
            with declared_once(entry.puzzle):
                part = _part(entry, timeout)
        except InputError as error:
            raise InputError(f"puzzle {number}, a {kind.name}: {error.reason}") from None
        puzzles.append(listed := _added(parts, kind, part))
        labels[listed["id"]] = " · ".join(filter(None, [entry.heading(number), entry.byline]))
        part["board"] |= {"choice": {"id": listed["id"]}, "credit": labels[listed["id"]]}
        advance()
    are_lamps = all("places" in each for each in puzzles)
    templates = list(_templates(kind, [entry.puzzle for _, entry in entries], parts)) if are_lamps else []
    labels |= {"": "A new board"} if templates else {}
    chooser = {"name": "id", "label": "puzzle", "choices": list(labels), "labels": labels, "default": puzzles[0]["id"]}
    description = catalogue.description(kind)
    description |= {
        "generates": True,
        "editable": are_lamps,
        "published": True,
        "levels": description["levels"] if templates else [],
        "options": [
            chooser,
            *(_narrowed(each, templates) for each in description["options"] if _varies(each, templates)),
        ],
    }
    tile = catalogue.gallery([kind])[0]
    tile["summary"] = f"{len(entries):,} puzzle{'s' * (len(entries) > 1)}. {tile['summary']}"
    return {"description": description, "tile": tile, "puzzles": puzzles, "templates": templates}


def _added(parts: Parts, kind: type[Puzzle], part: Json) -> Json:
    """A part is named after its puzzle's text, so a record stays with its puzzle from one edition to the next."""
    text = part["board"]["text"]
    key = hashlib.sha256(f"{kind.name}\n{text}".encode(errors="surrogatepass")).hexdigest()[:12]
    parts.setdefault(key, part)
    return {"id": key, "text": text} | {name: part[name] for name in ("places", "symbols") if name in part}


def _part(entry: Entry, timeout: float | None) -> Json:
    board = Board(entry.puzzle)
    if board.wiring:
        return _lamps(board)
    model = board.model
    arrays = {each.start: each.numbered(entry.solution[each.name]) for each in model._blocks if each.is_answer}
    values = dict(pair for start, array in arrays.items() for pair in enumerate(array.ravel().tolist(), start))
    shown = opened(entry.puzzle)
    playable = {spot["variable"] for spot in shown["spots"] if "palette" in spot}
    told = reasoned(entry.puzzle, model, {}, Deadline(timeout), whole=True)
    hints, entries = [], dict[int, int]()
    for step in told.steps:
        hints.append(hint_in_page(board, replace(told, steps=(step,), summary=""), entries))
        entries |= hints[-1]["moves"]
    return {
        "board": shown,
        "solution": [(at, values[at]) for at in sorted(playable)],
        "blanks": [(at, value) for at, value in board.blanks.items() if at in playable],
        "growing": board.growing(dict.fromkeys(playable, 1)),
        "clues": [(clue.box, sorted(clue.variables & playable)) for clue in board.clues],
        "hints": hints,
    }


def _lamps(board: Board) -> Json:
    assert board.wiring
    if board.wiring.states.size > limits.PUBLISHED_LAMPS or board.wiring.rule.modulus > limits.PUBLISHED_STATES:
        most = f"{limits.PUBLISHED_LAMPS:,} lights with {limits.PUBLISHED_STATES} states"
        raise InputError(f"it is past the limit for a site, which solves boards of up to {most}")
    return {"board": opened(board.puzzle), "bands": board.puzzle.bands} | _characters(board)


def _characters(board: Board) -> Json:
    """Where each lamp is in the puzzle's text, and the character for each state, if one character shows it."""
    assert board.wiring
    shape, states = board.wiring.states.shape, range(board.wiring.rule.modulus)
    present = np.array([board.sketch.has(*cell) for cell in np.ndindex(shape)])
    evens = [board.puzzle.with_lamps(present.reshape(shape) * state) for state in states]
    texts = [written(each, "text") for each in evens if each is not None]
    if len(texts) < 2 or {len(text) for text in texts} != {len(written(board.puzzle, "text"))}:
        return {}
    differing = [at for at, pair in enumerate(zip(texts[0], texts[1], strict=True)) if len(set(pair)) > 1]
    if len(differing) != present.sum() or not texts[0].isascii():
        return {}
    places = iter(differing)
    return {
        "places": [next(places) if each else None for each in present],
        "symbols": [text[differing[0]] for text in texts],
    }


def _templates(kind: type[Puzzle], published: list[Puzzle], parts: Parts) -> Iterator[Json]:
    """A board for each size on the menu, with each mix of the usual options and those that were published."""
    if not catalogue.generates(kind):
        return
    values = {name: [catalogue.usual(kind, name)] for name in catalogue.offered(kind)}
    for name, value in (pair for puzzle in published for pair in catalogue.options_in(puzzle).items()):
        values[name].append(value)
    values |= {"n": [*kind.menu.get("n", ()), *values["n"]]} if "n" in values else {}
    for chosen in product(*map(dict.fromkeys, values.values())):
        options = dict(zip(values, chosen, strict=True))
        with suppress(InputError):
            board = Board(load(kind, **{name: value for name, value in options.items() if value is not None}))
            if board.wiring and "places" in (part := _lamps(board)):
                spelt = {name: str(value or False).lower() for name, value in options.items()}
                yield _added(parts, kind, part) | {"options": spelt}


def _varies(control: Json, templates: list[Json]) -> bool:
    return len({each["options"][control["name"]] for each in templates}) > 1


def _narrowed(control: Json, templates: list[Json]) -> Json:
    values = dict.fromkeys(each["options"][control["name"]] for each in templates)
    return control if control["switch"] else control | {"choices": list(values)}
