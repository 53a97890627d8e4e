"""What a scene holds. A plugin fills it through `Scene`, and the renderers and the page read it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import ModelError
from puzzlekit.model import hexagons
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding, Index, Layer
from puzzlekit.puzzle.marks import Answer, Emphasis, Grid, Lamps, Place, Side, Sign, Split
from puzzlekit.puzzle.points import LineMark, Point, ShapeMark, is_middle
from puzzlekit.puzzle.working import Working


@dataclass
class Sketch:
    rows: int
    cols: int
    grid: Grid = "lines"
    heavy: int = 0
    texts: dict[Cell, str] = field(default_factory=dict)
    corner_texts: dict[Cell, str] = field(default_factory=dict)
    circled: dict[Point, str] = field(default_factory=dict)
    """Each circle's look: `white` or `black`."""
    split_cells: dict[Cell, Split] = field(default_factory=dict)
    wall_mask: NDArray[np.bool_] | None = None
    hole_mask: NDArray[np.bool_] | None = None
    region_labels: NDArray[np.int64] | None = None
    cage_labels: NDArray[np.int64] | None = None
    inner_cages: list[list[Cell]] = field(default_factory=list)
    """The cages that overlap one of `cage_labels`."""
    sign_marks: list[Sign] = field(default_factory=list)
    margins: dict[Side, list[tuple[str, ...]]] = field(default_factory=dict)
    headings: dict[Side, list[tuple[str, tuple[str, ...]]]] = field(default_factory=dict)
    """On the left or the top: for each group of rows or columns, its title and their names."""
    table: list[tuple[str, ...]] = field(default_factory=list)
    """Rows of text under the board, of which the first is the heading."""
    tint_colours: dict[Point, str] = field(default_factory=dict)
    line_marks: list[LineMark] = field(default_factory=list)
    shape_marks: dict[Point, list[ShapeMark]] = field(default_factory=dict)
    label_texts: dict[Point, str] = field(default_factory=dict)
    """Text at any point but the middle of a cell, where it is one of `texts`."""
    fleet: list[list[Cell]] = field(default_factory=list)
    """The cells of each ship that is shown beside the board, counted from its own top left."""
    has_diagonals: bool = False
    lights: Lamps | None = None
    ruled_rows: list[int] = field(default_factory=list)
    short_rules: dict[int, range] = field(default_factory=dict)
    """The columns of each of those rules that does not span the whole width."""
    slot_labels: dict[Cell, str] = field(default_factory=dict)
    layers: list[Layer] = field(default_factory=list)
    pencil_marks: dict[Place, tuple[str, ...]] = field(default_factory=dict)
    """The looks of the values that a place may still take. An empty one keeps the seat of a value that it may not."""
    working: Working = field(default_factory=Working)
    highlights: dict[Place, Emphasis] = field(default_factory=dict)
    captions: list[str] = field(default_factory=list)
    terminal_captions: list[str] = field(default_factory=list)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def has_marks(self) -> bool:
        """Are there any general marks?"""
        return bool(self.tint_colours or self.line_marks or self.shape_marks or self.label_texts)

    @property
    def plain_lines(self) -> list[LineMark]:
        return [line for line in self.line_marks if not line.fine]

    @property
    def has_islands(self) -> bool:
        """On a board with no grid, a white circle is only a ring round its clue."""
        return self.grid == "none"

    @property
    def has_hexagons(self) -> bool:
        return self.grid == "hexagons"

    def shift(self, row: float) -> float:
        """How many cells to the right a row stands. Between two rows of hexagons it is between their shifts."""
        return (1 - abs(row % 2 - 1)) / 2 if self.has_hexagons else 0

    def beside(self, cell: tuple[int, int]) -> Sequence[tuple[int, int]]:
        """The cells that share a side with one, on the board or off it."""
        row, col = cell
        squares = (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
        return hexagons.beside(cell) if self.has_hexagons else squares

    def check_hexagons(self) -> None:
        """Refuse the marks that follow the rows, columns and sides of square cells."""
        if not self.has_hexagons:
            return
        used = {
            "regions or cages": self.region_labels is not None or self.cage_labels is not None,
            "text in corners": self.corner_texts or self.split_cells,
            "margins or headings": self.margins or self.headings,
            "diagonals": self.has_diagonals,
            "an answer that is not in its cells": any(layer.on != "cells" for layer in self.layers),
        }
        for what in filter(used.get, used):
            raise ModelError(f"a scene of hexagons cannot show {what}; use tints(), labels() or lines()")

    def cell_at(self, point: Point) -> Cell | None:
        """The cell of the board whose middle is this point, if there is one."""
        cell = Cell(int(point[0]), int(point[1]))
        return cell if is_middle(point) and self.has(*cell) else None

    def has(self, row: int, col: int) -> bool:
        """Is this a cell of the board, and not a hole?"""
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return inside and (self.hole_mask is None or not self.hole_mask[row, col])

    def is_wall(self, cell: tuple[int, int]) -> bool:
        return self.wall_mask is not None and bool(self.wall_mask[cell])

    def mark_givens(self, givens: Answer) -> None:
        """Draw as clues the variables that are not masked in `givens`."""
        for layer in self.layers:
            if layer.array in givens and not np.ma.getmask(givens[layer.array]).all():
                layer.given = ~np.ma.getmaskarray(givens[layer.array])

    def bindings(self) -> Iterator[Binding]:
        """Every place that shows a variable."""
        for layer in self.layers:
            yield from (bound for bound in layer.bindings(self.cols) if self._takes_answer(layer, bound.place))

    def locate(self, array: str, index: int | Sequence[int] = (), value: int | None = None) -> list[Place]:
        """The places that show a variable. Of a queen's row, the cell for `value`, or else the one it stands on."""
        at = as_index(index)
        found: list[Place] = []
        for layer in self.layers:
            if layer.array == array:
                places = layer.places(at, self.cols)
                chosen = layer.values[at] if value is None else value
                if layer.on == "columns" and chosen is not np.ma.masked:
                    places = [place for place in places if place.start.col + layer.first == chosen] or places
                found += (place for place in places if self._takes_answer(layer, place))
        return found

    def _takes_answer(self, layer: Layer, place: Place) -> bool:
        if self.hole_mask is None and self.wall_mask is None:
            return True
        if place.kind == "bridge" or layer.on in ("horizontal", "vertical"):
            return True
        return all(self.has(*cell) and not self.is_wall(cell) for cell in place.cells)


def as_index(index: Any) -> Index:
    return tuple(map(int, index)) if isinstance(index, Iterable) else (int(index),)
