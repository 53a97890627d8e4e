"""Make a puzzle from its name and its text or options, and write it out again."""

from os import PathLike
from typing import Any, TypeVar, get_args, overload

from puzzlekit import registry
from puzzlekit.errors import InputError, nearest
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.making import Format, OtherKind, make, written

P = TypeVar("P", bound=Puzzle)


@overload
def load(kind: type[P], text: str | None = None, /, **options: Any) -> P: ...
@overload
def load(kind: str | PathLike[str], text: str | None = None, /, **options: Any) -> Puzzle: ...
def load(kind: type[Puzzle] | str | PathLike[str], text: str | None = None, /, **options: Any) -> Puzzle:
    """Make one puzzle from text in any of its formats, or from options, or else take the plugin's example.

    `kind` is a registered name, the path of a one-file plugin, or the class itself.
    """
    cls = kind if isinstance(kind, type) else registry.puzzle_class(str(kind))
    if text is not None and not isinstance(text, str):
        raise InputError(f"a puzzle is given as text, not as {type(text).__name__}; for a file, pass what it holds")
    try:
        return make(cls, text, options)
    except OtherKind as error:
        for entry in registry.entries():
            if entry.role == "puzzle" and entry.cls and error.kind in (entry.cls.tatham, *entry.cls.puzzlink):
                raise InputError(f"that link is for {entry.name}, not {cls.name}; open it as {entry.name}") from None
        raise InputError(f"{error.reason}, and no installed puzzle reads that kind") from None


def convert(puzzle: Puzzle, to: Format = "text") -> str:
    """Write a puzzle as `text`, `json`, a `tatham` game ID or a `puzzlink` link. `load` reads each of them."""
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"only a puzzle can be converted, not {puzzle!r:.60}; puzzlekit.load() makes one")
    if to not in get_args(Format):
        raise InputError(f"there is no format {to!r}; {nearest(to, get_args(Format))}")
    return written(puzzle, to)
