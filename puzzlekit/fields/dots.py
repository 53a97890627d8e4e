"""The field of dots, each of which lies on the middle of a cell, of an edge or of a corner between cells."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from puzzlekit.errors import InputError
from puzzlekit.fields.base import Values
from puzzlekit.fields.cells import InCells
from puzzlekit.fields.shared_board import SharedBoard
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.scene import Scene


class Dot(NamedTuple):
    """`down` and `across` count half cells from the middle of the first cell: (0, 1) is on its right edge."""

    down: int
    across: int
    colour: Literal["white", "black"] = "white"

    @property
    def cells(self) -> list[Cell]:
        """The one, two or four cells that it lies on."""
        rows, cols = (range(half // 2, (half + 1) // 2 + 1) for half in (self.down, self.across))
        return [Cell(row, col) for row in rows for col in cols]

    def opposite(self, cell: tuple[int, int]) -> Cell:
        """Where a half turn about the dot takes a cell."""
        return Cell(self.down - cell[0], self.across - cell[1])

    def __str__(self) -> str:
        return "–".join(map(str, sorted({self.cells[0], self.cells[-1]})))


class Dots(InCells[tuple[Dot, ...]]):
    """White and black dots. They are typed on a board that also has a place for each edge and corner between cells."""

    _stored = tuple[Dot, ...]
    _noun = "dot"
    _droppable = True
    _apart = _spaced = True

    def __init__(self) -> None:
        self._symbols = dict.fromkeys("oOw○", "white") | dict.fromkeys("*b●", "black")

    def _shape(self, shape: Shape) -> Shape:
        return 2 * shape[0] - 1, 2 * shape[1] - 1

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[Dot, ...]:
        dots, (rows, cols) = sorted({Dot(*dot) for dot in value}), self._shape(shape)
        for down, across, colour in dots:
            if down not in range(rows) or across not in range(cols):
                raise InputError(f"the dot at ({down}, {across}) half cells is off the board of {shape[0]}×{shape[1]}")
            if colour not in ("white", "black"):
                raise InputError(f"a dot is white or black, and not {colour!r:.30}")
        if len({dot[:2] for dot in dots}) < len(dots):
            raise InputError("two dots stand in one place")
        return tuple(dots)

    def _pairs(self, value: Any) -> Iterable[tuple[Cell, Any]]:
        return ((Cell(down, across), colour) for down, across, colour in value)

    def _from_pairs(self, pairs: list[tuple[Cell, Any]], shape: Shape) -> Any:
        return tuple(Dot(*place, colour) for place, colour in pairs)

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        (rows, cols), dots = super()._read(parts, shape and self._shape(shape), square, 2 * largest - 1)
        if not rows % 2 == cols % 2 == 1:
            raise InputError(
                f"the dots are typed in {rows} rows of {cols}, but both numbers must be odd: "
                "there is a place for each cell, and one between every two"
            )
        return (rows // 2 + 1, cols // 2 + 1), dots

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: SharedBoard([self], 2 * max(shape)).write(values, self._shape(shape))}

    def _choices(self, shape: Shape) -> list[Any]:
        return ["white"]

    def _draw(self, scene: Scene, values: Values) -> None:
        for down, across, colour in values[self._name]:
            scene.shapes([(down / 2, across / 2)], colour, scale=0.55)
