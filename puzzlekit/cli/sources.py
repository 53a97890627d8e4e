"""INPUT: standard input, a file, a folder of files, or the puzzle itself."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli.exits import note
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.decoding import UTF_8, is_utf_16
from puzzlekit.tasks.loading import line_in_file, load

_NO_FILE_NAME = re.compile(r"^\s*\{|://|\?\w+/")
"""JSON, or a link with or without its scheme."""


class Item(NamedTuple):
    """The text of one puzzle, or None to build it from options, and where it came from."""

    text: str | None
    line: int = 1
    file: str | None = None

    @property
    def origin(self) -> str:
        return "standard input" if self.file == "-" else self.file or "input"

    @property
    def heading(self) -> str:
        return f"{self.origin}, line {self.line}"

    def line_of(self, error: InputError) -> int:
        return line_in_file(error, self.text or "", self.line)

    def located(self, error: InputError) -> InputError:
        """The same error, saying where."""
        return InputError(f"{self.origin}, line {self.line_of(error)}: {error.reason}")


@contextmanager
def noted(skipped: Skipped) -> Iterator[None]:
    """Collect the titles that are skipped within the block, and then quote them in one note."""
    with skipped:
        yield
    if skipped.note:
        note(skipped.note)


def read(kind: type[Puzzle], item: Item, options: Mapping[str, Any]) -> Puzzle:
    """The only puzzle of an input. A word that is neither a file nor a puzzle may have been meant as either."""
    try:
        return load(kind, item.text, **options)
    except InputError as error:
        if item.file is not None:
            raise item.located(error) from None
        if item.text is None or "\n" in item.text:
            raise
        if _NO_FILE_NAME.search(item.text) or (options and _reads(kind, item.text)):
            raise InputError(error.reason) from None
        shown = repr(item.text if len(item.text) <= 120 else f"{item.text[:60]}...")
        raise InputError(f"there is no file {shown}, and it is no {kind.name} puzzle: {error.reason}") from None


def _reads(kind: type[Puzzle], text: str) -> bool:
    try:
        load(kind, text)
    except InputError:
        return False
    return True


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
            for number, (line, text) in enumerate(records(file, kind.split)):
                yield Item(text, line, name)
                if number == 0 and is_utf_16(text):
                    break


def files_of(source: str | None) -> list[str]:
    """Empty if the source is the puzzle itself."""
    if source and is_folder(source):
        found = (path for path in Path(source).rglob("*") if path.is_file())
        files = sorted(str(path) for path in found if all(part[0] != "." for part in path.relative_to(source).parts))
        if not files:
            raise InputError(f"the folder {source} has no files")
        return files
    return [source] if source and is_file(source) else []


def is_file(source: str) -> bool:
    return source == "-" or (os.path.exists(source) and not os.path.isdir(source))


def is_regular(name: str) -> bool:
    """Whether it is a file on a disk, which can be read twice and never keeps its reader waiting."""
    return name != "-" and os.path.isfile(name)


def is_folder(source: str) -> bool:
    """Boards such as ./. and ../.. are not meant as folders."""
    return os.path.isdir(source) and bool(source.strip("./"))


def is_among(path: Path, files: Iterable[str]) -> bool:
    """Whether it is one of them, under whatever name."""
    return path.exists() and any(os.path.samestat(path.stat(), os.stat(0 if name == "-" else name)) for name in files)


def opened(name: str) -> AbstractContextManager[TextIO]:
    if name != "-":
        return open(name, **UTF_8)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(newline=None, **UTF_8)
    return nullcontext(sys.stdin)
