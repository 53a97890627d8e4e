"""For a puzzle with no solution, find the rule that its author may not have meant."""

from puzzlekit.deadline import Deadline
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.solving import solve

_MOST_SECONDS = 5.0
"""The advice is an extra, so it is given up rather than keep anyone waiting."""


def solvable_relaxation(puzzle: Puzzle, seconds: float | None) -> str | None:
    """The sentence of the first of the puzzle's relaxations that is found to have a solution."""
    deadline = Deadline(_MOST_SECONDS if seconds is None else min(seconds, _MOST_SECONDS))
    for sentence, relaxed in puzzle.relaxations():
        status = solve(relaxed, timeout=deadline.remaining).status
        if status != "unsolvable":
            return sentence if status == "solved" else None
    return None
