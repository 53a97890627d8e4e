"""Where a command's results go: the terminal, a pipe or a file, as text, JSON or pictures."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from puzzlekit.cli import terminal
from puzzlekit.cli.exits import abandon, is_closed_pipe, note
from puzzlekit.cli.files import ending, is_text_file, replacing
from puzzlekit.cli.progress import Progress, showing_progress
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.render.booklet import Booklet

if TYPE_CHECKING:
    from puzzlekit.cli.request import Request
    from puzzlekit.puzzle.scene import Scene

PIPE_WIDTH, FILE_WIDTH = 200, 5000

_as_json = json.JSONEncoder(check_circular=False).encode


class TextStyle(NamedTuple):
    width: int
    colour: bool
    wrapped: bool
    """Whether a sentence that is wider is broken between words."""


class Output:
    """A command writes a result with `record` if `as_json`, else with `say` and `show`, and offers a `picture`."""

    def __init__(self, stream: IO[str], as_json: bool, progress: Progress, pictures: Path | None = None) -> None:
        self.as_json = as_json
        self.pictures = pictures
        self.booklet = Booklet()
        self.time_limit = TimeLimit()
        """The time that the latest puzzle has."""
        self.outcome = "answered"
        """What came of the latest puzzle, for the closing summary."""
        self._stream, self._progress = stream, progress
        self._terminal = stream.isatty()
        self._heading = ""

    @cached_property
    def style(self) -> TextStyle:
        if not self._terminal:
            return TextStyle(PIPE_WIDTH if self._stream is sys.stdout else FILE_WIDTH, colour=False, wrapped=False)
        return TextStyle(terminal.columns(), terminal.has_colour(), wrapped=True)

    def advance(self, done: str, share: float | None) -> None:
        """Say on a terminal how far a batch has come."""
        self._progress.advance(done, share)

    def write(self, text: str) -> None:
        if self._terminal:
            self._progress.clear()
        try:
            self._stream.write(text)
        except OSError as error:
            self._unread(error)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._unread(error)

    def _unread(self, error: OSError) -> None:
        """A reader such as `head` has left, which ends the command unless a picture is still to be written."""
        if self.pictures is None or not is_closed_pipe(error):
            raise error
        abandon(self._stream)

    def note(self, text: str) -> None:
        self._progress.clear()
        self.flush()
        note(text)

    def record(self, record: dict[str, Any]) -> None:
        self.write(_as_json(record) + "\n")

    def heading(self, text: str) -> None:
        """Name the puzzle that the next drawing or sentence is about, when there are many."""
        self._heading = text

    def say(self, text: str = "") -> None:
        """Write a line, which may quote a user's text."""
        from puzzlekit.render.characters import harmless

        heading, self._heading = self._heading, ""
        line = harmless(f"{heading}: {text}".rstrip() if heading else text)
        self.write((terminal.wrapped(line, self.style.width) if self.style.wrapped else line) + "\n")

    def title(self, text: str = "") -> None:
        """Start a block of lines, under the puzzle's heading and `text` if there are any."""
        if self._heading or text:
            self.write("\n")
            self.say(text)

    def puzzle_text(self, text: str) -> None:
        """Write a puzzle so that it reads back. Of many, each that takes several lines gets a title to set it apart."""
        if self._heading and "\n" in text:
            self.write(f"\n# Puzzle from {self._heading.rpartition(', ')[2]}\n")
        self._heading = ""
        self.write(text + "\n")

    def show(self, draw: Callable[[], Sequence[Scene]], titles: Sequence[str] = ()) -> Sequence[Scene]:
        """Make scenes within the time limit, write them side by side, and return them for a picture to use again."""
        from puzzlekit.render.terminal import side_by_side

        if not (scenes := self.time_limit.draw(draw)):
            return scenes
        self.title()
        width, colour, _ = self.style
        advice = "" if self.pictures else "-o FILE.png draws it"
        text = partial(side_by_side, scenes, titles, width=width, height=max(width, 150), colour=colour, advice=advice)
        self.write(self.time_limit.render(text, scenes) + "\n")
        return scenes

    def picture(
        self, puzzle: Callable[[], Scene], answers: Callable[[], Sequence[Scene]] = tuple, about: str = ""
    ) -> None:
        """Offer one puzzle's scenes. A single picture shows the first answer, or the puzzle if there is none."""
        if self.pictures is None:
            return
        if not self.paged:
            first = self.time_limit.draw(lambda: (answers() or [puzzle()])[0], self.pictures)
            self.offer(partial(Booklet.add, puzzle=first, answers=(), about=about))
        elif self.booklet.is_full:
            self.booklet.left_out += 1
        else:
            blank, solved = self.time_limit.draw(lambda: (puzzle(), answers()), self.pictures)
            self.offer(partial(Booklet.add, puzzle=blank, answers=solved, about=about))

    def offer(self, addition: Callable[[Booklet], None]) -> None:
        addition(self.booklet)

    @property
    def paged(self) -> bool:
        return ending(self.pictures) == "html"


@contextmanager
def writing(request: Request, partial_file: IO[str] | None = None) -> Iterator[Output]:
    """Text and JSON go to the file that -o names, or to its `partial_file`. Pictures come on top of standard output."""
    path = request.output
    with showing_progress() as progress:
        if path and is_text_file(path):
            with nullcontext(partial_file) if partial_file else replacing(path, "w") as file:
                yield Output(file, request.as_json or ending(path) != "txt", progress)
            return
        out = Output(sys.stdout, request.as_json, progress, path)
        yield out
        if path and out.booklet.scenes:
            drawn = out.time_limit.render(
                partial(out.booklet.drawn, ending(path), request.kind), out.booklet.scenes, path
            )
            progress.clear()
            with replacing(path) as file:
                file.write(drawn)
            if out.booklet.left_out:
                out.note(f"The pages have no room for the last {out.booklet.left_out:,} of the puzzles.")
