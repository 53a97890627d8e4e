"""What a worker writes, kept until its turn comes."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

from puzzlekit.cli.output import Output, TextStyle
from puzzlekit.cli.progress import Progress
from puzzlekit.render.booklet import Booklet

ROOM = 2**22
"""The most characters that a buffer holds."""


class Overflow(Exception):
    """A puzzle's output is too long to keep, as a list of all its solutions may be."""


class BufferedOutput(Output):
    """Its `entries` are text to write, or else calls to make on the real output."""

    def __init__(self, as_json: bool, pictures: Path | None, style: TextStyle) -> None:
        super().__init__(io.StringIO(), as_json, Progress(), pictures)
        self.style, self.room = style, ROOM
        self.entries: list[str | Callable[[Output], None]] = []

    def write(self, text: str) -> None:
        self.room -= len(text)
        if self.room < 0:
            raise Overflow
        self.entries.append(text)

    def note(self, text: str) -> None:
        self.entries.append(lambda out: out.note(text))

    def offer(self, addition: Callable[[Booklet], None]) -> None:
        self.entries.append(lambda out: out.offer(addition))


def replay(entries: Sequence[str | Callable[[Output], None]], out: Output) -> None:
    for entry in entries:
        if isinstance(entry, str):
            out.write(entry)
        else:
            entry(out)
