"""A field that puts several small numbers in one cell."""

import re
from itertools import combinations_with_replacement
from typing import Any, Literal, TypeAlias

from puzzlekit.cleaning.lines import has_word
from puzzlekit.errors import InputError
from puzzlekit.fields.base import UNKNOWN, Values
from puzzlekit.fields.cells import Clues, InCells
from puzzlekit.formats import checked_clues, checked_number, plain_text
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.scene import Scene

Group: TypeAlias = tuple[int | Literal["?"], ...]
MOST = 4
_QUOTED = re.compile(r'"[0-9?](?:, ?[0-9?]){1,3}"(?=[,;\t])|(?<=[,;\t])"[0-9?](?:, ?[0-9?]){1,3}"')
"""A clue with commas, as one field of a CSV file."""


class Digits(InCells[Clues[Group]]):
    """One to four digits in some cells, in no order, typed side by side as in `13`. Any of them may be `"?"`."""

    _stored = tuple[tuple[Cell, Group], ...]
    _droppable = _spaced = True
    _blanks = ".-_"

    def __init__(self, digits: range = range(10)) -> None:
        self._digits = digits
        self._expected = (
            f"up to {MOST} digits from {digits[0]} to {digits[-1]} or ?, as in 13, with spaces between cells"
        )

    def _parse(self, token: str) -> Group:
        if not re.fullmatch(f"[{self._digits[0]}-{self._digits[-1]}?]{{1,{MOST}}}", token):
            raise ValueError(token)
        return tuple(UNKNOWN if digit == UNKNOWN else int(digit) for digit in token)

    def _respelt(self, text: str) -> str:
        """Commas or spaces are inside the clues, as in `. 1,3 .`, if they only ever stand between two digits."""
        lines = _QUOTED.sub(lambda found: re.sub("[, ]", "", found[0]), plain_text(text)).split("\n")
        rows = {at: line.strip(" ") for at, line in enumerate(lines) if not has_word(line)}
        for inner, outer in ((",", "[ \t;|]"), (" ", "[,\t;|]")):
            if not any(re.search(f"(?<![0-9?]){inner}|{inner}(?![0-9?])", row) for row in rows.values()):
                joined = {
                    at: row.replace(inner, "") for at, row in rows.items() if inner in row and re.search(outer, row)
                }
                if joined:
                    return "\n".join(joined.get(at, line) for at, line in enumerate(lines))
        return "\n".join(lines)

    def _spell(self, value: Any) -> str:
        return "".join(map(str, value))

    def _checked(self, value: Any, shape: Shape, values: Values) -> Clues[Group]:
        clues = checked_clues(((cell, _standard(group)) for cell, group in value), shape, None, self._noun)
        for cell, group in clues:
            if not 1 <= len(group) <= MOST:
                raise InputError(f"the clue at {cell} has {len(group)} digits, but must have 1 to {MOST}")
            for digit in group:
                if digit != UNKNOWN:
                    checked_number(digit, self._digits, f"a digit at {cell}")
        return Clues(clues)

    def _choices(self, shape: Shape) -> list[Any]:
        """Those that could be the lengths of runs among the eight cells round one, with a gap after each."""
        lengths = [digit for digit in self._digits if digit]
        groups = (group for size in range(2, MOST + 1) for group in combinations_with_replacement(lengths, size))
        return [(digit,) for digit in self._digits] + [group for group in groups if sum(group) + len(group) <= 8]

    @property
    def _unknown(self) -> Any:
        return (UNKNOWN,)

    def _draw(self, scene: Scene, values: Values) -> None:
        scene.clues({cell: group if group[1:] else group[0] for cell, group in values[self._name]})


def _standard(group: Any) -> Group:
    """In rising order, with question marks last. One digit may stand for a group of one."""
    return tuple(sorted(group, key=str)) if isinstance(group, list | tuple) else (group,)
