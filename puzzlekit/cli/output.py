"""Where a command's results go: the terminal, a pipe or a file, as text, JSON or pictures."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from puzzlekit import limits, registry
from puzzlekit.cli.exits import note
from puzzlekit.cli.progress import Progress, showing_progress

if TYPE_CHECKING:
    from puzzlekit.puzzle.scene import Scene

PICTURES = (".svg", ".png", ".html")
Look: TypeAlias = tuple[int, bool]
"""The width of a drawing, and whether it has colour."""

_as_json = json.JSONEncoder(check_circular=False).encode


class Output:
    """A command writes a result with `record` if `as_json`, else with `say` and `show`, and offers a `picture`."""

    def __init__(self, stream: IO[str], as_json: bool, progress: Progress, pictures: Path | None = None) -> None:
        self.as_json = as_json
        self.pictures = pictures
        self.rules = ""
        """What a printed page says under its title."""
        self.puzzles: list[tuple[str, Scene]] = []
        self.left_out = 0
        self.answers: list[tuple[str, Scene]] = []
        self.steps: list[tuple[str, Scene]] = []
        self.closing: list[str] = []
        """The lines that follow the steps on their page."""
        self.many = False
        """Whether the input has several puzzles, whose text then leaves out how each search went."""
        self.outcome = "answered"
        """What came of the latest puzzle, for the closing summary."""
        self._stream, self._progress = stream, progress
        self._terminal = stream.isatty()
        self._heading = ""

    @cached_property
    def look(self) -> Look:
        width = shutil.get_terminal_size().columns if self._terminal else 200 if self._stream is sys.stdout else 5000
        return width, self._terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def advance(self, done: str, share: float | None) -> None:
        """Say on a terminal how far a batch has come."""
        self._progress.advance(done, share)

    def write(self, text: str) -> None:
        if self._terminal:
            self._progress.clear()
        self._stream.write(text)

    def flush(self) -> None:
        self._stream.flush()

    def note(self, text: str) -> None:
        self._progress.clear()
        self._stream.flush()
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
        self.write(harmless(f"{heading}: {text}".rstrip() if heading else text) + "\n")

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

    def show(self, *scenes: Scene, titles: Sequence[str] = ()) -> None:
        from puzzlekit.render import side_by_side

        self.title()
        width, colour = self.look
        self.write(side_by_side(scenes, titles, width=width, height=max(width, 150), colour=colour) + "\n")

    def picture(self, puzzle: Callable[[], Scene], answers: Callable[[], Sequence[Scene]] = tuple) -> None:
        """Offer one puzzle's scenes. A single picture shows the first answer, or the puzzle if there is none."""
        if self.pictures is None:
            return
        if len(self.puzzles) == limits.PRINTED_PUZZLES:
            self.left_out += 1
            return
        title, drawn = str(len(self.puzzles) + 1), answers()
        self.puzzles.append((title, puzzle() if self.pictures.suffix.lower() == ".html" or not drawn else drawn[0]))
        self.answers += [(f"{title}.{number}" if drawn[1:] else title, each) for number, each in enumerate(drawn, 1)]


def is_text_file(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() not in PICTURES


def rules_of(kind: type) -> str:
    return registry.paragraphs(kind)[0]


@contextmanager
def writing(path: Path | None, as_json: bool, title: str = "Puzzles", draft: IO[str] | None = None) -> Iterator[Output]:
    """Text and JSON go to `path`, or to its `draft`, in place of standard output. Pictures go there as well as it."""
    suffix = path.suffix.lower() if path else ""
    with showing_progress() as progress:
        if path is None or suffix in PICTURES:
            output = Output(sys.stdout, as_json, progress, path)
            yield output
            if path and (output.puzzles or output.steps):
                with replacing(path) as file:
                    file.write(_rendered(output, suffix, title))
            if output.left_out:
                output.note(f"The pages show only the first {len(output.puzzles):,} puzzles.")
        else:
            with nullcontext(draft) if draft else replacing(path, "w") as file:
                yield Output(file, as_json or suffix.startswith(".json"), progress)


@contextmanager
def replacing(path: Path, mode: str = "wb", owner: str = "") -> Iterator[IO[Any]]:
    """A file that takes the place of `path` only once it is whole. Each `owner`, by default a process, has its own."""
    partial = path.with_name(f".{path.name}.{owner or os.getpid()}.partial")
    try:
        with open(partial, mode, encoding=None if "b" in mode else "utf-8") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    note(f"Wrote {path}")


def _rendered(output: Output, suffix: str, title: str) -> bytes:
    from puzzlekit import render

    if output.steps:
        return render.steps_html(output.steps, title=title, rules=output.rules, closing=output.closing).encode()
    if suffix == ".html":
        return render.html(output.puzzles, output.answers, title=title, rules=output.rules).encode()
    scene = output.puzzles[0][1]
    return render.png(scene) if suffix == ".png" else render.svg(scene, title).encode()
