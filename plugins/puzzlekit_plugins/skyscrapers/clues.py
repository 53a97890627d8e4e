"""A clue in the margin, and the condition that its line shows that many buildings."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from puzzlekit import Expr, automaton

Side = Literal["top", "bottom", "left", "right"]
SIDES: tuple[Side, ...] = get_args(Side)


class Clue(NamedTuple):
    side: Side
    line: int
    """The row or column, counted from 0."""
    seen: int

    @property
    def about(self) -> str:
        return f"{'row' if self.side in ('left', 'right') else 'column'} {self.line + 1}"


def shows(line: Expr, seen: int) -> Expr:
    """Walk along a line of different heights, keeping the tallest so far and how many have been seen."""
    n = len(line)
    moves = {
        ((step, tallest, count), height): (step + 1, max(tallest, height), count + (height > tallest))
        for step in range(n)
        for tallest in range(step, n + 1)  # the tallest of `step` different heights is at least that
        for count in range(min(step, seen) + 1)
        for height in range(1, n + 1)
        if height != tallest
    }
    return automaton(line, moves, start=(0, 0, 0), accept=[(n, n, seen)])


def clues_of(margins: Iterable[Iterable[int | None]]) -> tuple[Clue, ...]:
    sides = zip(SIDES, margins, strict=True)
    return tuple(Clue(side, line, seen) for side, row in sides for line, seen in enumerate(row) if seen is not None)
