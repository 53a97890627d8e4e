"""Fields of clues outside the board, beside its rows and above or below its columns."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import InputError, ModelError, nearest
from puzzlekit.fields.base import LETTERS, Field, Values, declared_range, numbers_for, numbers_to_try
from puzzlekit.fields.shared_board import SharedBoard
from puzzlekit.formats import checked_number, read_lines, read_numbers
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell, Groups
from puzzlekit.puzzle.grid import Grid, Side
from puzzlekit.puzzle.scene import Scene

SIDES: tuple[Side, ...] = get_args(Side)


class MarginClue(NamedTuple):
    side: Side
    line: int
    """The row or column, counted from 0."""
    number: int

    @property
    def about(self) -> str:
        """Its line in a player's words, such as "row 3"."""
        return f"{_line_word(self.side)} {self.line + 1}"

    @property
    def _in_a_sentence(self) -> tuple[str, int]:
        return self.about, self.number


class MarginClues(tuple[MarginClue, ...]):
    """The clues in a margin. As a rule's `each`, they fill its sentence and can be dropped."""

    _shape: Shape

    @property
    def lines(self) -> Groups:
        """For each clue, the cells of its row or column, the nearest first."""
        views, index = Grid(*self._shape).from_margin, np.full((len(self), max(self._shape)), -1)
        seen = {side: views(side).index for side in {clue.side for clue in self}}
        for row, (side, line, _) in zip(index, self, strict=True):
            row[: seen[side].shape[1]] = seen[side][line]
        return Groups(self._shape, index)

    @property
    def values(self) -> list[int]:
        return [clue.number for clue in self]


class Margins(Field[MarginClues]):
    """A number beside some rows and columns: one of `numbers`, or by default 1 to the size of the board.

    With `letters`, each is typed and drawn as a letter, where 1 is A.
    """

    _stored = tuple[MarginClue, ...]
    _droppable = _shows_shape = True

    def __init__(
        self,
        numbers: range | None = None,
        *,
        sides: Side | Sequence[Side] = SIDES,
        blanks: str = Field._blanks,
        letters: bool = False,
    ) -> None:
        sides = [sides] if isinstance(sides, str) else sides
        self._symbols = LETTERS if letters else {}
        numbers = numbers or range(1, len(LETTERS) + 1) if letters else numbers
        self._numbers, self._sides, self._blanks = declared_range(numbers), [_known(side) for side in sides], blanks
        self._sides_in_words = "all four sides" if len(sides) == 4 else f"the {' and the '.join(sides)}"

    def _checked(self, value: Any, shape: Shape, values: Values) -> MarginClues:
        clues = MarginClues(sorted({MarginClue(*clue) for clue in value}))
        clues._shape = shape
        for clue in clues:
            what = f"the {clue.side} clue of {clue.about}"
            if clue.side not in self._sides or clue.line not in range(_lines(clue.side, shape)):
                raise InputError(f"{what} is off the board of {shape[0]}×{shape[1]}")
            checked_number(clue.number, numbers_for(self._numbers, shape), what)
        if len({clue[:2] for clue in clues}) < len(clues):
            raise InputError("two clues stand in one place")
        return clues

    def _clue_at(self, cell: Cell, number: Any, shape: Shape) -> MarginClue:
        """The clue that is typed at a place just off the board."""
        beside_row, beside_col = cell.row in range(shape[0]), cell.col in range(shape[1])
        if not (beside_row or beside_col):
            raise InputError("a corner must be blank, since the outer rows and columns are the clues")
        if type(number) is not int:
            raise InputError("only a number may stand in the margin")
        if number > numbers_for(self._numbers, shape)[-1]:
            raise InputError(f"{number} is too large for a board of {shape[0]}×{shape[1]} inside its margin of clues")
        if beside_row:
            return MarginClue("left" if cell.col < 0 else "right", cell.row, number)
        return MarginClue("top" if cell.row < 0 else "bottom", cell.col, number)

    def _spell(self, number: int) -> str:
        return next((letter for letter, value in self._symbols.items() if value == number), str(number))

    def _draw(self, scene: Scene, values: Values) -> None:
        numbers = {clue[:2]: self._spell(clue.number) for clue in values[self._name]}
        for side in self._sides:
            scene.margin(side, [numbers.get((side, line)) for line in range(_lines(side, (scene.rows, scene.cols)))])

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        shape, values = SharedBoard([], largest, self).read(parts[self._name], shape, square)
        return shape, values[self._name]

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: SharedBoard([], max(shape), self).write(values, shape)}

    def _choices(self, shape: Shape) -> list[Any]:
        return numbers_to_try(self._numbers, shape)

    def _places(self, shape: Shape) -> list[tuple[Side, int]]:
        return [(side, line) for side in self._sides for line in range(_lines(side, shape))]

    def _slot_count(self, shape: Shape, values: Values) -> int:
        return len(self._places(shape))

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        numbers = {clue[:2]: clue.number for clue in values[self._name]}
        return [numbers.get(place) for place in self._places(shape)]

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        clued = zip(self._places(shape), slots, strict=True)
        return {self._name: [(*place, number) for place, number in clued if number is not None]}


class MarginLists(Field[tuple[tuple[int, ...], ...]]):
    """A list of numbers for every row or every column, on one `side`. An empty list is shown and typed as 0."""

    _stored = tuple[tuple[int, ...], ...]

    def __init__(self, side: Side, numbers: range = range(1, limits.SIDE + 1)) -> None:
        self._side, self._numbers = _known(side), declared_range(numbers)

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[tuple[int, ...], ...]:
        word, count = _line_word(self._side), _lines(self._side, shape)
        if len(value) != count:
            raise InputError(f"the puzzle needs {count} {word} clues; give them, or generate them")
        for line, numbers in enumerate(value, 1):
            for number in numbers:
                if number not in self._numbers:
                    checked_number(number, self._numbers, f"a number of {word} {line}")
        return tuple(map(tuple, value))

    def _draw(self, scene: Scene, values: Values) -> None:
        scene.margin(self._side, [numbers or 0 for numbers in values[self._name]])

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        assert shape
        lines = [(number, piece) for number, line in read_lines(parts[self._name]) for piece in line.split("/")]
        return shape, [tuple(filter(None, read_numbers(piece, line=number))) for number, piece in lines if piece]

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: "\n".join(" ".join(map(str, numbers)) or "0" for numbers in values[self._name])}

    def _slot_count(self, shape: Shape, values: Values) -> int:
        return _lines(self._side, shape)

    def _rooms(self, shape: Shape) -> list[int]:
        """For each line, the most runs that fit in it."""
        return [(_lines(self._side, shape[::-1]) + 1) // 2] * _lines(self._side, shape)

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        return [numbers or None for numbers in values[self._name]]

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        return {self._name: [numbers or () for numbers in slots]}


def _known(side: Side) -> Side:
    if side not in SIDES:
        raise ModelError(f"a board has no side {side!r}; {nearest(side, SIDES)}")
    return side


def _lines(side: str, shape: Shape) -> int:
    return shape[0] if side in ("left", "right") else shape[1]


def _line_word(side: Literal["top", "bottom", "left", "right"]) -> str:
    return "row" if side in ("left", "right") else "column"
