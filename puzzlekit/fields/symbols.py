"""Fields that put more than a number in cells: symbols, arrows, and the sums of a wall that a diagonal splits."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from puzzlekit.errors import InputError
from puzzlekit.fields.base import UNKNOWN, Values, declared_range
from puzzlekit.fields.cells import Cells, Clues, InCells, draw_look
from puzzlekit.formats import checked_cells, checked_clues, checked_number
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.scene import Scene

Direction: TypeAlias = Literal["up", "down", "left", "right"]
_DIRECTIONS: dict[Direction, str] = {"up": "^↑", "down": "v↓V", "left": "<←", "right": ">→"}
_NUMBERED = re.compile(r"([0-9]{1,4}|\?)(\D)")
_DIRECTION_OF = {sign: direction for direction, signs in _DIRECTIONS.items() for sign in signs}


class Symbols(InCells[Clues[str]]):
    """A symbol in some cells. `typed` gives the symbol for each token: `{"w": "white", "b": "black"}`.

    A symbol is the name of its look, or else the text to write.
    """

    _stored = tuple[tuple[Cell, str], ...]
    _droppable = True
    _noun = "symbol"

    def __init__(self, typed: Mapping[str, str], *, apart: bool = False) -> None:
        self._symbols, self._apart = dict(typed), apart

    def _checked(self, value: Any, shape: Shape, values: Values) -> Clues[str]:
        clues = Clues(checked_clues(value, shape, None, self._noun))
        for cell, symbol in clues:
            if symbol not in self._spellings:
                raise InputError(f"the symbol at {cell} is {symbol!r:.30}; use {' or '.join(sorted(self._spellings))}")
        return clues

    def _draw(self, scene: Scene, values: Values) -> None:
        for symbol in self._spellings:
            draw_look(scene, values[self._name].of(symbol), symbol)

    def _choices(self, shape: Shape) -> list[Any]:
        return sorted(self._spellings)


class Arrow(NamedTuple):
    direction: Direction | None
    """None is for a number whose arrow is missing, which a link can hold."""
    number: int | Literal["?"] | None = None

    def __str__(self) -> str:
        return f"{'' if self.number is None else self.number}{_DIRECTIONS[self.direction][0] if self.direction else ''}"


class Arrows(InCells[Clues[Arrow]]):
    """An arrow in some cells, typed as `^`, `v`, `<` or `>`. With `numbers`, each has one before it, or a `?`."""

    _stored = tuple[tuple[Cell, Arrow], ...]
    _droppable = True
    _noun = "arrow"

    def __init__(self, numbers: range | None = None, *, on: Cells | None = None) -> None:
        self._counts, self._on, self._spaced = declared_range(numbers), on, numbers is not None
        if numbers is None:
            self._symbols = {sign: Arrow(direction) for sign, direction in _DIRECTION_OF.items()}
        else:
            self._expected, self._blanks = "a number and an arrow, as in 2> or 0^", ".-_"

    def _parse(self, token: str) -> Arrow:
        if self._counts and re.fullmatch("[0-9]{1,4}", token):
            return Arrow(None, int(token))
        found = _NUMBERED.fullmatch(token) or _NUMBERED.fullmatch(token[1:] + token[0])  # the arrow may come first
        if self._counts is None or not found or found[2] not in _DIRECTION_OF:
            raise ValueError(token)
        return Arrow(_DIRECTION_OF[found[2]], UNKNOWN if found[1] == UNKNOWN else int(found[1]))

    def _checked(self, value: Any, shape: Shape, values: Values) -> Clues[Arrow]:
        clues = Clues(checked_clues(((cell, Arrow(*arrow)) for cell, arrow in value), shape, None, self._noun))
        for cell, (direction, number) in clues:
            if direction not in _DIRECTIONS and not (direction is None and isinstance(number, int)):
                raise InputError(f"the arrow at {cell} must point up, down, left or right")
            if (number is None) != (self._counts is None):
                raise InputError(f"the arrow at {cell} {'needs a' if number is None else 'takes no'} number")
            if self._counts and isinstance(number, int):
                checked_number(number, self._counts, f"the number at {cell}")
        return clues

    def _draw(self, scene: Scene, values: Values) -> None:
        for cell, (direction, number) in values[self._name]:
            if number is None:
                scene.shapes([cell], f"arrow-{direction}")
            else:
                scene.clues({cell: f"{number}{_DIRECTIONS[direction][1] if direction else ''}"})

    def _choices(self, shape: Shape) -> list[Any]:
        numbers = [None] if self._counts is None else self._counts[: max(shape)]
        return [Arrow(direction, number) for number in numbers for direction in _DIRECTIONS]

    @property
    def _unknown(self) -> Any:
        return super()._unknown or (Arrow("up", UNKNOWN) if self._counts else None)


class Sum(NamedTuple):
    wall: Cell
    way: Literal["across", "down"]
    total: int

    @property
    def _in_a_sentence(self) -> tuple[str, int]:
        return f"{self.way} from {self.wall}", self.total


class Sums(InCells[tuple[Sum, ...]]):
    r"""Totals for the runs of cells to the right of some walls and below them, typed as `down\across`."""

    _stored = tuple[Sum, ...]
    _spaced = True
    _noun = "sum"
    _expected = r"down\across for sums, as in 17\ or \4 or 17\4"

    def __init__(self, numbers: range, *, on: Cells) -> None:
        self._totals, self._on = declared_range(numbers), on

    def _parse(self, token: str) -> tuple[int | None, ...]:
        if not (found := re.fullmatch(r"(?:([0-9]{1,3})|[-#xX*.]?)\\(?:([0-9]{1,3})|[-#xX*.]?)", token)):
            raise ValueError(token)
        return tuple(int(total) if total and (int(total) or 0 in self._totals) else None for total in found.groups())

    def _spell(self, value: Any) -> str:
        return "\\".join("" if total is None else str(total) for total in value)

    def _pairs(self, value: Any) -> Iterable[tuple[Cell, Any]]:
        totals = {(wall, way): total for wall, way, total in value}
        return {wall: (totals.get((wall, "down")), totals.get((wall, "across"))) for wall, _ in totals}.items()

    def _from_pairs(self, pairs: list[tuple[Cell, Any]], shape: Shape) -> Any:
        ways = ((cell, way, total) for cell, both in pairs for way, total in zip(("down", "across"), both, strict=True))
        return [each for each in ways if each[2] is not None]

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[Sum, ...]:
        sums = sorted({Sum(Cell(*wall), way, total) for wall, way, total in value})
        checked_cells((each.wall for each in sums), shape, self._noun)
        for wall, way, total in sums:
            checked_number(total, self._totals, f"the {way} sum at {wall}")
        if len({each[:2] for each in sums}) < len(sums):
            raise InputError("two sums stand in one place")
        return tuple(sums)

    def _draw(self, scene: Scene, values: Values) -> None:
        sums = values[self._name]
        scene.splits(*({wall: total for wall, way, total in sums if way == each} for each in ("across", "down")))
