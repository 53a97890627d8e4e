"""Make a puzzle from its name and its text or options, and write it out again."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike
from typing import Any, TypeAlias, TypeVar, get_args, overload

import numpy as np
from numpy.typing import NDArray

from puzzlekit import registry
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.making import Format, OtherKind, make, written
from puzzlekit.tasks.arguments import check_choice
from puzzlekit.tasks.decoding import UTF_8, encoding_error
from puzzlekit.tasks.recognising import SELF_DESCRIBING, AnyKind, kind_of, reader_of

P = TypeVar("P", bound=Puzzle)
Name: TypeAlias = str | PathLike[str]
Source: TypeAlias = str | PathLike[str] | Sequence[Any] | NDArray[Any] | dict[str, Any]
Lines: TypeAlias = str | PathLike[str] | Iterable[str]


@overload
def load(kind: type[P], source: Source | None = None, /, **options: Any) -> P: ...
@overload
def load(kind: Name | dict[str, Any], source: Source | None = None, /, **options: Any) -> Puzzle: ...
def load(kind: Any, source: Source | None = None, /, **options: Any) -> Puzzle:
    """Make one puzzle from a source, or from options, or else take the plugin's example.

    `kind` is a registered name, the path of a one-file plugin, or the class itself. `source` is text in any of the
    puzzle's formats, the `Path` of a file, or a board as nested lists or an array. A `str` is never a file's name.
    A source that names its own kind, such as a link or saved JSON, may be given alone.
    """
    cls, source = (AnyKind, kind) if source is None and _is_source(kind) else (class_of(kind), source)
    if isinstance(source, PathLike):
        first, *more = islice(load_all(cls, source, **options), 2)
        if more:
            raise InputError(f"{source} holds several puzzles; load_all() gives each")
        return first
    text = source if source is None or isinstance(source, str) else _typed(source)
    try:
        cls = kind_of(text or "") if cls is AnyKind else cls
        return make(cls, text, options)
    except OtherKind as error:
        if (other := reader_of(error.kind, tatham=error.tatham).name) == cls.name:  # a plugin file has its name
            fix = f"add {error.kind!r} to its puzzlink or tatham, or use the installed {other}"
            raise InputError(f"this plugin does not read links of the kind {error.kind}; {fix}") from None
        raise InputError(f"that link is for {other}, not {cls.name}; open it as {other}") from None
    except InputError:
        if undecoded := encoding_error(source):
            raise undecoded from None
        raise


@overload
def load_all(kind: type[P], source: Lines, /, **options: Any) -> Iterator[P]: ...
@overload
def load_all(kind: Name, source: Lines, /, **options: Any) -> Iterator[Puzzle]: ...
@overload
def load_all(kind: Lines, /, **options: Any) -> Iterator[Puzzle]: ...
def load_all(kind: Any, source: Lines | None = None, /, **options: Any) -> Iterator[Puzzle]:
    """Yield each puzzle in a text, in the file at a `Path` or in some lines, such as an open file's.

    A bad one raises `InputError` with its line in the whole. Links and saved JSON, of any mix of kinds, may be given
    alone.
    """
    from puzzlekit.formats.records import records

    cls, source = (AnyKind, kind) if source is None else (class_of(kind), source)
    if isinstance(source, PathLike):
        with open(source, **UTF_8) as file:
            yield from load_all(cls, file, **options)
        return
    found, skipped = records(source.splitlines() if isinstance(source, str) else _lines(source), cls.split), Skipped()
    try:
        while True:
            with skipped:  # it is closed before each yield, so that it does not collect the caller's titles
                if (record := next(found, None)) is None:
                    return
                try:
                    puzzle = load(cls, record.text, **options)
                except InputError as error:
                    raise InputError(error.reason, line_in_file(error, record.text, record.line)) from None
            yield puzzle
    finally:
        skipped.pass_on()


def convert(puzzle: Puzzle, to: str = "text") -> str:
    """Write a puzzle as `text`, `json`, a `tatham` game ID or a `puzzlink` link, or in one of its `exports`.

    `load` reads each of them.
    """
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"only a puzzle can be converted, not {puzzle!r:.60}; puzzlekit.load() makes one")
    check_choice(to, (*get_args(Format), *puzzle.exports), "format")
    return written(puzzle, to)


def class_of(kind: type[Puzzle] | Name) -> type[Puzzle]:
    if isinstance(kind, str | PathLike):
        return registry.puzzle_class(str(kind))
    if not (isinstance(kind, type) and issubclass(kind, Puzzle)):
        raise InputError(f"a kind of puzzle is a name, a plugin's path or a subclass of Puzzle, not {kind!r:.60}")
    return kind


def _is_source(first: object) -> bool:
    if isinstance(first, PathLike):
        return ".py" not in str(first) and os.path.isfile(first)
    return isinstance(first, dict) or (isinstance(first, str) and SELF_DESCRIBING.search(first) is not None)


def line_in_file(error: InputError, text: str, start: int) -> int:
    """Where the fault is in a puzzle whose text begins on line `start`."""
    first = next((number for number, line in enumerate(text.splitlines(), 1) if line.strip()), 1)
    return start + (error.line or first) - 1


def _lines(source: object) -> Iterator[str]:
    for line in source if isinstance(source, Iterable) and not isinstance(source, bytes) else [source]:
        if not isinstance(line, str):
            raise InputError(f"puzzles are given as text, a Path or lines of text, not as {type(line).__name__}")
        yield line


def _typed(board: object) -> str:
    """Lines as they are, a parsed record as JSON again, and cells as JSON's lists, which `read_board` takes."""
    import json

    if isinstance(board, dict):
        return json.dumps(board, default=repr)
    rows = board.tolist() if isinstance(board, np.ndarray) else board
    if not isinstance(rows, list | tuple):
        raise InputError(f"a puzzle is given as text, a Path or rows of cells, not as {type(rows).__name__}")
    return (
        "\n".join(rows) if all(isinstance(row, str) for row in rows) else json.dumps(_plain(rows), ensure_ascii=False)
    )


def _plain(value: object, depth: int = 0) -> object:
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, list | tuple) and depth < 2:
        return [_plain(each, depth + 1) for each in value]
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if value is None or isinstance(value, str):
        return value
    raise InputError(f"a cell is a whole number, a str or None, not {value!r:.40}")
