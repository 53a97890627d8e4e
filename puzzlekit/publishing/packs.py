"""The kind of the puzzles in a pack of text, which `generate` writes without naming it."""

import re
from contextlib import suppress
from typing import Any

from puzzlekit import registry
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.errors import InputError, PuzzlekitError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.making import written
from puzzlekit.tasks.generating import generate
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.solving import check, solve
from puzzlekit.web.catalogue import options_in

PACK_HEADING = re.compile(r"(?m)^# (?:Puzzle \d+: )?(easy|medium|hard), seed (\d{1,20})[ \t]*$")
"""What `generate` writes above each puzzle."""
TRIED, TRIAL_SECONDS = 4, 10


def kind_of_pack(text: str) -> type[Puzzle] | None:
    """None if the text is no pack. Its kind writes its puzzles just as they stand, and finds them proper.

    Tiny boards may suit two kinds in that way, but only one of those makes them again from their seed.
    """
    _, *pieces = PACK_HEADING.split(text, maxsplit=TRIED + 1)
    texts = [each.strip("\n") for each in pieces[2::3][:TRIED]]
    if not texts or texts[0].startswith("{"):
        return None
    fitting = [kind for kind in registry.puzzles().values() if all(_suits(kind, each) for each in texts)]
    if fitting[1:]:
        fitting = [kind for kind in fitting if _makes(kind, texts[0], pieces[0], int(pieces[1]))] or fitting
    if len(fitting) != 1:
        which = f"may be {' or '.join(kind.name for kind in fitting)}" if fitting else "suits no kind as it stands"
        raise InputError(f"this pack {which}; put the name of its kind before it")
    return fitting[0]


def _suits(kind: type[Puzzle], text: str) -> bool:
    with suppress(PuzzlekitError), Skipped():
        if written(puzzle := load(kind, text), "text") == text:
            return (check if kind.unique else solve)(puzzle, "auto", TRIAL_SECONDS).status in ("unique", "solved")
    return False


def _makes(kind: type[Puzzle], text: str, level: Any, seed: int) -> bool:
    with suppress(PuzzlekitError):
        options = options_in(load(kind, text))
        return generate(kind, difficulty=level, seed=seed, timeout=TRIAL_SECONDS, **options).text == text
    return False
