"""A line on the terminal that says how long work stands. It never appears in a pipe, or for a short job."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from puzzlekit.cli import terminal
from puzzlekit.deadline import listening, report

if TYPE_CHECKING:
    from rich.live import Live

PATIENCE = 0.5
BAR = 24


class Progress:
    def __init__(self) -> None:
        self._line: Live | None = None
        self._batch = ""
        self._due = time.monotonic() + PATIENCE

    def advance(self, done: str, share: float | None) -> None:
        """From now on the line starts with what a batch has done, and a bar if its share of the whole is known."""
        self._batch = done if share is None else f"{'━' * round(BAR * share):─<{BAR}} {share:4.0%}  {done}"
        report("")

    def show(self, text: str) -> None:
        # Of lines that come in a burst the first is shown, so a kernel's note that it is compiling is not lost.
        if (now := time.monotonic()) < self._due:
            return
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        self._due = now + 0.2
        if self._line is None:
            self._line = Live(
                console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
            )
            self._line.start()
        self._line.update(Spinner("dots", Text("; ".join(filter(None, [self._batch, text])))), refresh=True)

    def clear(self) -> None:
        """Make room for other text on the terminal."""
        if self._line is not None:
            self._line.stop()
        self._line, self._due = None, time.monotonic() + PATIENCE


def is_watched() -> bool:
    """Whether standard error is a terminal that can redraw a line."""
    return sys.stderr.isatty() and not terminal.is_dumb()


@contextmanager
def showing_progress() -> Iterator[Progress]:
    progress = Progress()
    try:
        with listening(progress.show if is_watched() else lambda _: None):
            yield progress
    finally:
        progress.clear()
