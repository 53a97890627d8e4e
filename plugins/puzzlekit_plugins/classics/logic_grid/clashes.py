"""Name the clues that leave a logic grid with no solution."""

from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlekit import solve

from .text import numbered
from .words import listed

if TYPE_CHECKING:
    from . import LogicGrid

_SECONDS_A_TRY = 1.0


def clashing(puzzle: "LogicGrid") -> list[tuple[int, str]]:
    """Clues that cannot all hold, though they can without any one of them. A try that takes too long keeps its clue."""
    kept = numbered(puzzle.clues)
    for clue in kept[::-1]:
        fewer = [each for each in kept if each is not clue]
        if (
            solve(replace(puzzle, clues=tuple(text for _, text in fewer)), timeout=_SECONDS_A_TRY).status
            == "unsolvable"
        ):
            kept = fewer
    return kept


def clash(puzzle: "LogicGrid") -> str:
    numbers = [str(number) for number, _ in clashing(puzzle)]
    return f"Clues {listed(numbers)} clash: they cannot all hold." if numbers[1:] else f"Clue {numbers[0]} cannot hold."
