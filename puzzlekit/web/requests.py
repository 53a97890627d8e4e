"""A request's body. The server keeps no game: each request brings the puzzle's text and the entries."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.entries import Entries
from puzzlekit.tasks.loading import load
from puzzlekit.web.board import Board

T = TypeVar("T")
Reply: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class RequestBody:
    """The body of a request, whose parts are checked as they are taken."""

    fields: Mapping[str, Any]

    def part(self, name: str, wanted: type[T]) -> T:
        if not isinstance(value := self.fields.get(name), wanted):
            raise InputError(f"the request needs {name}, as a {wanted.__name__}")
        return value

    def board(self, kind: Any) -> Board:
        return _board(kind, self.part("text", str))

    def position(self, kind: type[Puzzle]) -> tuple[Board, Entries]:
        board, entries = self.board(kind), {}
        for entry in self.part("entries", list):
            match entry:
                case [int(variable), int(value)] if board.takes_entry(variable) and abs(value) <= limits.VALUE:
                    entries[variable] = value
                case _:
                    raise InputError(f"{entry!r:.40} is not a variable of this puzzle and its value")
        return board, dict(sorted(entries.items()))


@lru_cache(maxsize=64)  # enough for a class in which each player has a puzzle of their own
def _board(kind: type[Puzzle], text: str) -> Board:
    return Board(load(kind, text))
