"""INPUT: standard input, a file, a folder of files, or the puzzle itself."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple, TextIO

from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle


class Item(NamedTuple):
    """The text of one puzzle, or None to build it from options, and where it came from."""

    text: str | None
    line: int = 1
    file: str | None = None

    def line_of(self, error: InputError) -> int:
        first = next((number for number, line in enumerate((self.text or "").splitlines(), 1) if line.strip()), 1)
        return self.line + (error.line or first) - 1

    def unreadable(self, error: InputError, kind: type[Puzzle]) -> InputError:
        """The same error, saying where."""
        if self.text is None:
            return error
        if self.file is None:
            reason = error if "\n" in self.text else error.reason
            shown = repr(self.text if len(self.text) <= 120 else f"{self.text[:60]}...")
            return InputError(f"there is no file {shown}, and it is no {kind.name} puzzle: {reason}")
        hint = "; this is not UTF-8 text, so save it as that" if "\ufffd" in self.text or "\0" in self.text else ""
        return InputError(f"{self.file}, line {self.line_of(error)}: {error.reason}{hint}")


def items(kind: type[Puzzle], source: str | None) -> Iterator[Item]:
    if source is None:
        yield Item(None)
        return
    from puzzlekit.formats.records import records

    if not (files := files_of(source)):
        lines = source.splitlines()
        yield from (Item(text, line) for line, text in (records(lines, kind.split) if lines[1:] else [(1, source)]))
        return
    for name in files:
        with opened(name) as file:
            shown = "standard input" if name == "-" else name
            yield from (Item(text, line, shown) for line, text in records(file, kind.split))


def files_of(source: str | None) -> list[str]:
    """Empty if the source is the puzzle itself."""
    if source and os.path.isdir(source) and source.strip("./"):  # boards such as ./. and ../.. are not meant as folders
        files = sorted(str(path) for path in Path(source).rglob("*") if path.is_file() and path.name[0] != ".")
        if not files:
            raise InputError(f"the folder {source} has no files")
        return files
    return [source] if source and is_file(source) else []


def is_file(source: str) -> bool:
    return source == "-" or (os.path.exists(source) and not os.path.isdir(source))


def opened(name: str) -> AbstractContextManager[TextIO]:
    """A byte that is not UTF-8 becomes a character that no reader takes, so it harms nothing but a title."""
    if name != "-":
        return open(name, encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return nullcontext(sys.stdin)
