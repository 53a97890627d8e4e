"""How `--timeout` bounds drawing, which comes after the search and never looks at the clock."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from puzzlekit.deadline import Deadline, wait_for
from puzzlekit.errors import Undecided

if TYPE_CHECKING:
    from puzzlekit.puzzle.scene import Scene

R = TypeVar("R")

QUICK_CELLS = 2_500
"""So few are drawn whatever the time."""
GRACE_SECONDS = 1.0
"""So that a search that used all of its time still shows what it found."""


class RenderTimeout:
    def __init__(self, timeout: float | None = None) -> None:
        self._search = Deadline(timeout)

    @classmethod
    def unused(cls, timeout: float | None, puzzles: int, began: float) -> RenderTimeout:
        """The time that many puzzles have left over, for their pages."""
        return cls(None if timeout is None else max(0, timeout * puzzles - (time.monotonic() - began)))

    def draw(self, drawing: Callable[[], R], scenes: Iterable[Scene], what: object) -> R:
        if sum(scene.rows * scene.cols for scene in scenes) <= QUICK_CELLS:
            return drawing()
        try:
            return wait_for(drawing, self._end)
        except Undecided:
            raise Undecided(f"time ran out before {what} was drawn; give a longer --timeout, or use --json") from None

    @cached_property
    def _end(self) -> Deadline:
        """The grace is given once, at the first large drawing."""
        return Deadline(self._search.remaining + GRACE_SECONDS)
