"""Ships: the look of each of their parts, and the fleet that is shown under a board."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import CELL
from puzzlekit.render.shapes import Shape, figure_shapes

_SCALE, _PITCH = 0.55, 18
"""The size of a part of a ship in the fleet, and the distance between two."""
_LEAST_WIDTH = 12
"""The room for the fleet under a narrow board, in parts."""
_FACING = {"bottom": (-1, 0), "top": (1, 0), "right": (0, -1), "left": (0, 1)}
"""A part is named by its free sides. Each of these is free if the ship goes on by that step."""


def part_at(cell: Cell, ships: Collection[Cell]) -> str:
    free = [side for side, (down, right) in _FACING.items() if (cell.row + down, cell.col + right) in ships]
    look = "-".join(["ship", *free]) if free else "ship-single"
    return look if look in LOOKS else "ship-middle"


def with_ship_parts(answers: list[Binding]) -> list[Binding]:
    """Give each cell of a ship the look of its part, which depends on the cells next to it."""
    ships = {bound.place.start for bound in answers if bound.look == "ship"}

    def shaped(bound: Binding) -> Binding:
        return replace(bound, value=1, layer=replace(bound.layer, looks={1: part_at(bound.place.start, ships)}))

    return [shaped(bound) if bound.look == "ship" else bound for bound in answers]


def fleet_shapes(sketch: Sketch) -> Iterator[Shape]:
    top = sketch.rows * CELL + 26 + (CELL if "bottom" in sketch.margins else 0)
    for (row, col), look in _laid_out(sketch.fleet, max(sketch.cols * CELL // _PITCH, _LEAST_WIDTH)):
        yield from figure_shapes(LOOKS[look].figure, ((col + 0.5) * _PITCH, top + row * _PITCH), "plain", _SCALE)


def fleet_lines(sketch: Sketch) -> list[str]:
    """For a terminal: each kind of ship once, with how many there are."""
    lines = [""] * max((ship[-1].row + 1 for ship in sketch.fleet), default=0)
    done: list[str] = []
    for ship, alike in groupby(sketch.fleet):
        if len(lines[0]) > 50:
            done, lines = [*done, *lines], [""] * len(lines)
        count, cells = f"{len(list(alike))}× ", set(ship)
        cols = range(max(col for _, col in ship) + 1)
        for row in range(len(lines)):
            parts = (LOOKS[part_at(Cell(row, col), cells)].character if (row, col) in cells else " " for col in cols)
            lines[row] += (" " * len(count) if row else count) + "".join(parts) + "  "
    return [("       " if at else "Fleet: ") + line.rstrip() for at, line in enumerate(done + lines) if line.strip()]


def _laid_out(fleet: list[list[Cell]], width: int) -> Iterator[tuple[tuple[float, float], str]]:
    """The place and the look of each part. Ships follow one another along shelves of that width."""
    top = left = bottom = 0.0
    for ship in fleet:
        length, cells = max(col for _, col in ship) + 1, set(ship)
        if left and left + length > width:
            top, left = bottom + 0.4, 0
        yield from (((top + cell.row, left + cell.col), part_at(cell, cells)) for cell in ship)
        left, bottom = left + length + 0.7, max(bottom, top + ship[-1].row + 1)
