"""The time that `--timeout` gives one puzzle, from reading it to drawing it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from puzzlekit.deadline import Deadline, wait_for
from puzzlekit.errors import Undecided

if TYPE_CHECKING:
    from puzzlekit.puzzle.scene import Scene

R = TypeVar("R")

QUICK_CELLS = 2_500
"""Scenes of so few cells are rendered whatever the time."""
GRACE_SECONDS = 1.0
"""How long reading and drawing together may run over, so that a search that used all its time can show its result."""


class TimeLimit:
    """The clock starts when this is made. A verb limits its own work to what is `remaining`."""

    def __init__(self, timeout: float | None = None) -> None:
        self._deadline, self._grace = Deadline(timeout), GRACE_SECONDS

    @classmethod
    def unused(cls, timeout: float | None, puzzles: int, began: float) -> TimeLimit:
        """The time that many puzzles have left over, for their pages."""
        return cls(None if timeout is None else max(0, timeout * puzzles - (time.monotonic() - began)))

    @property
    def remaining(self) -> float | None:
        return self._deadline._timeout

    def read(self, reading: Callable[[], R]) -> R:
        return self._run(reading, "the puzzle was read; give a longer --timeout")

    def draw(self, drawing: Callable[[], R], what: object = "the board") -> R:
        return self._run(drawing, f"{what} was drawn; give a longer --timeout, or use --json")

    def render(self, rendering: Callable[[], R], scenes: Iterable[Scene], what: object = "the board") -> R:
        """Turn finished scenes into text or a picture."""
        small = sum(scene.rows * scene.cols for scene in scenes) <= QUICK_CELLS
        return rendering() if small else self.draw(rendering, what)

    def _run(self, work: Callable[[], R], unfinished: str) -> R:
        end = Deadline(self._deadline.remaining + self._grace)
        try:
            return wait_for(work, end)
        except Undecided:
            raise Undecided(f"time ran out before {unfinished}") from None
        finally:
            self._grace = min(self._grace, end.remaining)
