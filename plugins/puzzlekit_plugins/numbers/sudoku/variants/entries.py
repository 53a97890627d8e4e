"""One item of a list in f-puzzles' JSON, such as a cage, and the names that it gives to cells."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from puzzlekit import Cell, InputError

_CELL = re.compile(r"[Rr](-?[0-9]{1,3})[Cc](-?[0-9]{1,3})")
_NUMBER = re.compile(r"\s*[0-9]{1,6}\s*")


class Entry:
    """Each method gives one of its values, or refuses it by the name of the list."""

    def __init__(self, key: str, values: object) -> None:
        self.key = key
        if not isinstance(values, Mapping):
            raise self.error(f"is {values!r:.30}, where an object was expected")
        self.values: Mapping[str, Any] = values

    def cell(self, name: str = "cell") -> Cell:
        return self._cell(self.values.get(name))

    def cells(self, name: str = "cells") -> tuple[Cell, ...]:
        return tuple(map(self._cell, self._list(self.values.get(name), name)))

    def lines(self) -> list[tuple[Cell, ...]]:
        """A stray click leaves a line of one cell, which says nothing."""
        lines = (self._list(line, "lines") for line in self._list(self.values.get("lines"), "lines"))
        return [cells for line in lines if len(cells := tuple(map(self._cell, line))) > 1]

    def numbers(self, name: str = "value") -> tuple[int, ...]:
        """The number or the list of them under that name, or none if it is missing or blank."""
        value = self.values.get(name)
        listed = value if isinstance(value, list) else [] if value is None or not str(value).strip(" ?") else [value]
        if wrong := [each for each in listed if not _NUMBER.fullmatch(str(each))]:
            raise self.error(f"has the {name} {wrong[0]!r:.30}, which is not a whole number")
        return tuple(map(int, listed))

    def error(self, fault: str) -> InputError:
        return InputError(f"an item of {self.key} in the f-puzzles data {fault}")

    def _list(self, value: object, name: str) -> list[Any]:
        if not isinstance(value, list):
            raise self.error(f"needs a list of {name}")
        return value

    def _cell(self, name: object) -> Cell:
        if not (found := _CELL.fullmatch(str(name))):
            raise self.error(f"has {name!r:.30} where a cell such as R1C2 was expected")
        return Cell(int(found[1]) - 1, int(found[2]) - 1)


def names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).upper() for cell in cells]
