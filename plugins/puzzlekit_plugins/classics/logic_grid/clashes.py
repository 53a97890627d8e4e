"""Name the clues that leave a logic grid with no solution."""

from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from puzzlekit import solve

from .text import numbered
from .words import listed

if TYPE_CHECKING:
    from . import LogicGrid

_NOTE_SECONDS = 5.0
"""The note after `run` is an extra, so it names more clues than it must rather than keep anyone waiting."""


def clashing(puzzle: "LogicGrid", seconds: float | None = None) -> list[tuple[int, str]]:
    """Clues that cannot all hold, though they can without any one of them. Those not tried in time are kept."""
    kept, start = numbered(puzzle.clues), monotonic()
    for clue in kept[::-1]:
        left = None if seconds is None else seconds - (monotonic() - start)
        if left is not None and left <= 0:
            break
        fewer = [each for each in kept if each is not clue]
        if solve(replace(puzzle, clues=tuple(text for _, text in fewer)), timeout=left).status == "unsolvable":
            kept = fewer
    return kept


def clash(puzzle: "LogicGrid") -> str:
    numbers = [str(number) for number, _ in clashing(puzzle, _NOTE_SECONDS)]
    return f"Clues {listed(numbers)} clash: they cannot all hold." if numbers[1:] else f"Clue {numbers[0]} cannot hold."
