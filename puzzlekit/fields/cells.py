"""Fields that put something in cells: plain marks, numbers and givens."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.fields.base import UNKNOWN, Field, V, Values, declared_range, numbers_for, numbers_to_try, placed
from puzzlekit.fields.shared_board import SharedBoard
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.checks import checked_cells, checked_clues
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.scene import Scene

T = TypeVar("T")
BLANKS = Field._blanks


class Clues(tuple[tuple[Cell, T], ...], Generic[T]):
    """(cell, value) pairs in reading order. As a rule's `each`, they fill its sentence and can be dropped."""

    __slots__ = ()

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell, _ in self]

    @property
    def values(self) -> list[T]:
        return [value for _, value in self]

    @property
    def known(self) -> "Clues[T]":
        """Those that are not a question mark."""
        return Clues([clue for clue in self if clue[1] != UNKNOWN])

    def of(self, *values: T) -> list[Cell]:
        """The cells that hold one of these values."""
        return [cell for cell, value in self if value in values]


class InCells(Field[V]):
    """Has a token for some cells. All such fields are typed on one board, except those that ask to be `apart`."""

    _shows_shape = True
    _symbols: Mapping[str, Any] = {}
    """The value of each token that is not a number. The first spelling of a value is the one that is written."""
    _numbers: range | None = range(0)
    _spaced = False
    _apart = False
    _expected = ""
    """How to write a cell, if the tokens cannot simply be listed."""
    _extra = 0
    """How many more rows and columns it has than the board."""

    def _parse(self, token: str) -> Any:
        """The value of a token that is neither a symbol nor a number. It raises ValueError if there is none."""
        raise ValueError(token)

    def _respelt(self, text: str) -> str:
        """A board's text, with any other way to type its tokens turned into the one that `_parse` reads."""
        return text

    def _spell(self, value: Any) -> str:
        return self._spellings.get(value) or str(value)

    @cached_property
    def _spellings(self) -> dict[Any, str]:
        return {value: token for token, value in reversed(list(self._symbols.items())) if type(value) is not int}

    def _pairs(self, value: Any) -> Iterable[tuple[Cell, Any]]:
        """Each cell that has a token, with that token's value."""
        pairs: Iterable[tuple[Cell, Any]] = value
        return pairs

    def _from_pairs(self, pairs: list[tuple[Cell, Any]], shape: Shape) -> Any:
        return tuple(pairs)

    def _shape(self, shape: Shape) -> Shape:
        return shape[0] + self._extra, shape[1] + self._extra

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        shape, values = SharedBoard([self], largest).read(parts[self._name], shape, square)
        return shape, values[self._name]

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: SharedBoard([self], max(shape)).write(values, shape)}

    def _slot_count(self, shape: Shape, values: Values) -> int:
        rows, cols = self._shape(shape)
        return rows * cols

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        bare = dict.fromkeys(values[self._on._name], UNKNOWN) if self._on else {}
        held, (rows, cols) = bare | dict(self._pairs(values[self._name])), self._shape(shape)
        return [held.get((row, col)) for row in range(rows) for col in range(cols)]

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        pairs = placed(slots, self._shape(shape)[1])
        if not self._on:
            return {self._name: self._from_pairs(pairs, shape)}
        shown = [pair for pair in pairs if pair[1] != UNKNOWN]
        return {self._name: self._from_pairs(shown, shape), self._on._name: tuple(cell for cell, _ in pairs)}

    @property
    def _takes_unknown(self) -> bool:
        return bool(self._on) or UNKNOWN in self._symbols.values()


class Cells(InCells[tuple[Cell, ...]]):
    """Cells with a mark that has no value, such as walls. Any one of the characters in `typed` stands for it.

    The look is `wall`, `hole`, `island`, `tint`, one that `Scene.shapes` draws, or else the text to write.
    """

    _stored = tuple[Cell, ...]

    def __init__(self, typed: str = "#X■█", look: str = "wall", *, apart: bool = False) -> None:
        self._symbols, self._look, self._apart = dict.fromkeys(typed, True), look, apart
        self._noun = look if look in ("wall", "hole", "island") else "mark"

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[Cell, ...]:
        return checked_cells(value, shape, self._noun)

    def _pairs(self, value: Any) -> Iterable[tuple[Cell, Any]]:
        return ((cell, True) for cell in value)

    def _from_pairs(self, pairs: list[tuple[Cell, Any]], shape: Shape) -> Any:
        return tuple(cell for cell, _ in pairs)

    def _draw(self, scene: Scene, values: Values) -> None:
        draw_look(scene, values[self._name], self._look)


def draw_look(scene: Scene, cells: Sequence[Cell], look: str) -> None:
    if look == "wall":
        scene.walls(cells)
    elif look == "hole":
        scene.holes(cells)
    elif look == "island":
        scene.islands(dict.fromkeys(cells, UNKNOWN))
    elif look in ("white", "black"):
        scene.circles(cells, "white" if look == "white" else "black")
    elif look == "tint":
        scene.tints(cells)
    elif look in LOOKS:
        scene.shapes(cells, look)
    else:
        scene.clues(dict.fromkeys(cells, look))


class Numbers(InCells[Clues[int]]):
    """A number in some cells: one of `numbers`, or by default 1 to the size of the board.

    With `unknown`, a clue may be `"?"`. With `on`, each number stands on one of that field's cells, which stays
    when the number is dropped. With `circled`, it is drawn in a circle, and a `"?"` is an empty circle.
    """

    _stored: Any = tuple[tuple[Cell, int], ...]
    _droppable = True

    def __init__(
        self,
        numbers: range | None = None,
        *,
        unknown: bool = False,
        on: Cells | None = None,
        circled: bool = False,
        blanks: str = BLANKS,
        apart: bool = False,
    ) -> None:
        self._numbers, self._on, self._blanks, self._apart = declared_range(numbers), on, blanks, apart
        self._circled = circled
        if unknown:
            self._symbols, self._stored = {UNKNOWN: UNKNOWN}, tuple[tuple[Cell, int | Literal["?"]], ...]

    def _checked(self, value: Any, shape: Shape, values: Values) -> Clues[int]:
        within, places = numbers_for(self._numbers, shape), self._shape(shape)
        if UNKNOWN not in self._symbols:
            return Clues(checked_clues(value, places, within, self._noun))
        clues = Clues(checked_clues(value, places, None, self._noun))
        checked_clues(clues.known, places, within, self._noun)
        return clues

    def _draw(self, scene: Scene, values: Values) -> None:
        clues = values[self._name]
        scene.clues(clues.known if self._circled else clues)
        if self._circled:
            scene.circles(clues.cells)

    def _choices(self, shape: Shape) -> list[Any]:
        return numbers_to_try(self._numbers, shape)


class Givens(Numbers):
    """Values of the answer that are printed with the puzzle. `symbols` are other ways to type them: `{"X": 1}`."""

    _noun = "given"

    def __init__(self, symbols: Mapping[str, int] | None = None, *, blanks: str = BLANKS, apart: bool = False) -> None:
        super().__init__(blanks=blanks, apart=apart)  # the class gives it the range of its answer
        self._symbols = dict(symbols or {})

    def _take_after(self, numbers: range | None, symbols: Mapping[str, int]) -> None:
        """Take the values of the answer. If that shows them as `symbols`, they are written so too."""
        self._numbers = numbers
        self._symbols = {**self._symbols, **symbols}
        if symbols:
            self._spellings = {value: token for token, value in reversed(list(self._symbols.items()))}

    def _draw(self, scene: Scene, values: Values) -> None:
        """They are drawn with the answer."""


class Corners(Numbers):
    """A number on some corners. Corner (r, c) is the top left one of cell (r, c)."""

    _extra = 1

    def __init__(self, numbers: range, *, unknown: bool = False) -> None:
        super().__init__(numbers, unknown=unknown, apart=True)

    def _draw(self, scene: Scene, values: Values) -> None:
        points = {(row - 0.5, col - 0.5): number for (row, col), number in values[self._name]}
        scene.shapes(list(points), "white", scale=0.75).labels(points)


class NumberGrid(InCells[tuple[tuple[int | None, ...], ...]]):
    """A number in every cell, or nearly every one, as rows with None for a blank. None is ever dropped."""

    _stored = tuple[tuple[int | None, ...], ...]
    _noun = "number"
    _spaced = True
    _blanks = ".?"

    def __init__(self, numbers: range | None = None) -> None:
        self._numbers = declared_range(numbers)

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[tuple[int | None, ...], ...]:
        if len(value) != shape[0] or any(len(row) != shape[1] for row in value):
            raise InputError(f"the puzzle needs {shape[0]} rows of {shape[1]} numbers; give them, or generate them")
        rows = tuple(map(tuple, value.tolist() if isinstance(value, np.ndarray) else value))
        checked_clues(self._pairs(rows), shape, numbers_for(self._numbers, shape), self._noun)
        return rows

    def _pairs(self, value: Any) -> Iterable[tuple[Cell, Any]]:
        return placed((number for row in value for number in row), len(value[0]))

    def _from_pairs(self, pairs: list[tuple[Cell, Any]], shape: Shape) -> Any:
        return Board.sparse(shape, pairs).rows

    def _draw(self, scene: Scene, values: Values) -> None:
        scene.clues(np.array(values[self._name], dtype=object))
