"""The handler of each request that the page can make. Those that give it a puzzle are defined here."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.errors import InputError, Undecided
from puzzlekit.formats.records import records
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.generating import OutOfAttempts, generate
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.recognising import AnyKind, Unnamed, kind_of
from puzzlekit.tasks.solving import check, solve
from puzzlekit.web import catalogue
from puzzlekit.web.board import Board
from puzzlekit.web.judging import judge
from puzzlekit.web.playing import hint, solution
from puzzlekit.web.requests import Reply, RequestBody

SMALL, TRIAL_SECONDS = 5, 3


def recognise(kinds: Mapping[str, type[Puzzle]], body: RequestBody) -> Reply:
    """The kind that a pasted text names. If it names none, or one that the open `kind` reads too, it is that one."""
    text, opened = body.part("text", str), kinds.get(str(body.fields.get("kind")))
    with Skipped():
        first = next(records(text.splitlines(), AnyKind.split), None)
    if opened:
        with suppress(InputError):
            return {"kind": kind_of(first.text if first else "", {opened.name: opened}).name}
    try:
        return {"kind": kind_of(first.text if first else "", kinds).name}
    except InputError as error:
        if opened:  # its own reader will take the text, or say better what is wrong with it
            return {"kind": opened.name}
        advice = "this box takes a link or saved JSON; for a typed puzzle, open its kind and paste it there"
        raise InputError(advice) if isinstance(error, Unnamed) else error from None


def describe(kind: type[Puzzle], _body: RequestBody) -> Reply:
    return catalogue.description(kind)


def example(kind: type[Puzzle], _body: RequestBody) -> Reply:
    return opened(kind.example())


def read(kind: type[Puzzle], body: RequestBody) -> Reply:
    text = body.part("text", str)
    if not text.strip():
        raise InputError("there is nothing to read; paste a puzzle, a link or a game ID")
    with Skipped() as skipped:
        found = list(records(text.splitlines(), kind.split))
        if len(found) > 1:
            raise InputError(f"that is {len(found)} puzzles, the second from line {found[1][0]}; paste one at a time")
        puzzle = load(kind, found[0][1] if found else text)
    reply = opened(puzzle)
    skipped.remarks = tuple(each for each in skipped.remarks if each not in reply["captions"])  # said once is enough
    return reply | ({"skipped": skipped.note} if skipped.note else {})


def new(kind: type[Puzzle], body: RequestBody) -> Reply:
    written: dict[str, Any] = dict(body.part("choice", dict))
    level, seed = written.pop("difficulty", None), str(written.pop("seed", ""))
    if seed and not (seed.isdecimal() and len(seed) < 20):
        raise InputError(f"a seed is a whole number from 0 up, not {seed!r:.40}")
    options = catalogue.chosen(kind, written)
    if options.get("n", 0) ** 2 > limits.PLAYED_CELLS:
        raise InputError(f"that size is too large to play: the limit is {limits.PLAYED_CELLS:,} cells")
    made = generate(kind, difficulty=level, seed=int(seed) if seed else None, timeout=limits.REQUEST_SECONDS, **options)
    return opened(made.puzzle) | {"difficulty": made.difficulty}


def levels(kind: type[Puzzle], body: RequestBody) -> Reply:
    """The levels that can be dealt with some options. Only a small board is apt to lack one, and is quickly tried."""
    written = {name: value for name, value in body.part("choice", dict).items() if name != "difficulty"}
    options = catalogue.chosen(kind, written)
    is_small = options.get("n", SMALL + 1) <= SMALL or not kind.unique
    return {"levels": [level for level in kind.generated_levels if not is_small or _is_dealt(kind, level, options)]}


def _is_dealt(kind: type[Puzzle], level: Any, options: dict[str, Any]) -> bool:
    try:
        generate(kind, difficulty=level, seed=0, timeout=TRIAL_SECONDS, **options)
    except OutOfAttempts:
        return False
    except (Undecided, InputError):  # it is only slow, or else dealing it will say what is wrong
        pass
    return True


def survey(kind: type[Puzzle], body: RequestBody) -> Reply:
    """Whether a puzzle that the player brought has no solution, one or several. Of some kinds, several is usual."""
    status = (check if kind.unique else solve)(body.board(kind).puzzle, "auto", limits.REQUEST_SECONDS / 3).status
    return {"status": status}


def opened(puzzle: Puzzle) -> Reply:
    """All that the page needs to start a game."""
    pictures = [(heading, *catalogue.drawn(scene)) for heading, scene in puzzle.guide_pictures()]
    return Board(puzzle).to_json() | {"options": catalogue.options_in(puzzle), "guide": pictures}


def edit(kind: type[Puzzle], body: RequestBody) -> Reply:
    board, states = body.board(kind), body.part("states", list)
    if (wiring := board.wiring) is None:
        raise InputError(f"{kind.name} has no lamps to edit")
    if len(states) != wiring.states.size or not all(type(each) is int and 0 <= each < 2**62 for each in states):
        raise InputError(f"the board needs a state for each of its {wiring.states.size} lamps")
    if (edited := board.puzzle.with_lamps(np.reshape(states, wiring.states.shape))) is None:
        raise InputError(f"{kind.name} cannot be edited")
    return opened(edited)


HANDLERS: dict[str, Callable[[type[Puzzle], RequestBody], Reply]] = {
    handler.__name__: handler for handler in (describe, example, read, new, levels, survey, edit, judge, hint, solution)
}
QUICK = (recognise, describe, example, read, edit, judge)
"""Those that do little or no searching."""
