"""Fields that join cells: marks between two neighbours, and lines that are drawn through several."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from puzzlekit.errors import InputError
from puzzlekit.fields.base import Field, Values
from puzzlekit.formats import checked_cells, read_cells, read_lines
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell, CellPairs
from puzzlekit.puzzle.scene import Scene

Pair: TypeAlias = tuple[Cell, Cell]
Line: TypeAlias = tuple[Cell, ...]


class Pairs(Field[tuple[Pair, ...]]):
    """A mark on the edge between some neighbours: `<`, a `bar`, a `border`, a `black` or `white` dot, or any character.

    Only for `<` does the order of a pair matter: the first cell is the smaller.
    """

    _stored = tuple[Pair, ...]
    _droppable = True

    def __init__(self, look: str) -> None:
        self._look = look

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[Pair, ...]:
        pairs = {(Cell(*one), Cell(*two)) for one, two in value}
        pairs = pairs if self._look == "<" else {(min(pair), max(pair)) for pair in pairs}
        checked_cells((cell for pair in pairs for cell in pair), shape)
        grid = self._grid_type(*shape)
        for one, two in sorted(pairs):
            if grid.distance(one, two) != 1:
                raise InputError(f"{one} and {two} are not neighbours, so nothing can stand between them")
            if (two, one) in pairs:
                raise InputError(f"there are two signs between {one} and {two}")
        return CellPairs(sorted(pairs))

    def _draw(self, scene: Scene, values: Values) -> None:
        if self._look != "border":
            scene.signs(values[self._name], self._look)
        elif pairs := values[self._name]:  # the edge ends at the second cell's top left and the first's bottom right
            scene.lines([[(two.row - 0.5, two.col - 0.5), (one.row + 0.5, one.col + 0.5)] for one, two in pairs])

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        assert shape
        pairs: list[Pair] = []
        for number, cells in _listed(parts[self._name], shape):
            if len(cells) % 2:
                raise InputError(f"{cells[-1]} has no partner; write cells two by two, as in r1c1 r1c2", number)
            pairs += zip(cells[::2], cells[1::2], strict=True)
        return shape, pairs

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: _spelled(values[self._name])}

    # The slots are the edges between columns and then those between rows. A 1 has the first cell first, a 2 the other.

    def _choices(self, shape: Shape) -> list[Any]:
        return [1, 2] if self._look == "<" else [1]

    def _slot_count(self, shape: Shape, values: Values) -> int:
        return len(self._grid_type(*shape).pairs())

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        ways = {pair[::-1]: 2 for pair in values[self._name]} | dict.fromkeys(values[self._name], 1)
        return list(map(ways.get, self._grid_type(*shape).pairs()))

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        marked = zip(self._grid_type(*shape).pairs(), slots, strict=True)
        return {self._name: [pair if way == 1 else pair[::-1] for pair, way in marked if way]}


class Lines(Field[tuple[Line, ...]]):
    """Lines that are drawn from cell to cell, by sides or corners. Each keeps its direction. See `Scene.lines`."""

    _stored = tuple[Line, ...]
    _droppable = True
    _noun = "line"

    def __init__(self, *, width: float | None = None, colour: str = "grey", arrow: bool = False) -> None:
        self._width, self._colour, self._arrow = width or (0.06 if arrow else 0.25), colour, arrow

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[Line, ...]:
        lines = sorted({tuple(Cell(*cell) for cell in line) for line in value})
        for line in lines:
            if len(checked_cells(line, shape)) < 2:
                raise InputError(f"a line needs at least two cells{f', but has only {line[0]}' if line else ''}")
            for one, two in pairwise(line):
                if max(abs(one.row - two.row), abs(one.col - two.col)) != 1:
                    raise InputError(f"a line jumps from {one} to {two}; list every cell that it passes")
        return tuple(lines)

    def _draw(self, scene: Scene, values: Values) -> None:
        scene.lines(values[self._name], width=self._width, colour=self._colour, arrow=self._arrow)

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        assert shape
        return shape, [cells for _, cells in _listed(parts[self._name], shape)]

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: _spelled(values[self._name])}


def _listed(text: str, shape: Shape) -> list[tuple[int, Line]]:
    """The cells of each line of text, or of each piece between slashes, with the line's number."""
    pieces = [(number, piece) for number, line in read_lines(text) for piece in line.split("/") if piece.strip()]
    return [(number, read_cells(piece.replace("-", " "), shape, line=number)) for number, piece in pieces]


def _spelled(lines: Sequence[Line]) -> str:
    return "\n".join(" ".join(map(str, line)) for line in lines)
