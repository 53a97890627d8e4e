"""Shakashaka, also called Proof of Quilt."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, answers, codes, fields, table

CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
WALL = 5
TILTED = [
    (1, 1),
    (1, 2),
    (2, 1),
    (2, 2),
    (1, 3),
    (3, 1),
    (2, 3),
    (3, 2),
]  # the lengths of the sides that meet at the top
JITTER = 12


class Shakashaka(PencilPuzzle):
    """Blacken half of some white cells with triangles, so that each white area is a rectangle, upright or tilted.

    A number tells how many triangles are beside its wall.
    """

    walls = fields.Cells("#XB■█")
    clues = fields.Numbers(range(5), on=walls)
    answer = answers.Symbols(["empty", *(f"triangle-{corner}" for corner in CORNERS)], outside=walls)

    known_as = ("Proof of Quilt",)
    example_text = "https://puzz.link/p?shakashaka/10/10/.hdh.p2.udr.hch.tam.kbm"
    puzzlink = codes.PuzzLink("shakashaka", codes.SmallNumbers(clues))
    bands = (0.6, 1.2)

    def rules(self, model: Model, cells: Any) -> None:
        beside = (cells != 0)[self.grid.neighbours(self.clues.cells)].sum(axis=1)
        model.rule(_wall_has, beside == self.clues.values, each=self.clues)
        # An area is a rectangle just if each of its angles is right or straight.
        framed = np.pad(cells, 1) + WALL * np.pad(self.grid.mask(self.walls), 1, constant_values=True)
        meeting = framed[Grid(self.rows + 2, self.cols + 2).blocks(2, 2)]
        corners = (self.grid.corner_name(*corner) for corner in Grid(self.rows + 1, self.cols + 1))
        model.rule("each white angle at {} must be 90° or 180°", table(meeting, SOUND_CORNERS, axis=1), each=corners)
        model.rule("there is at least one triangle", (cells != 0).any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """Pack tilted rectangles, and then wall up cells until the white that is left makes upright ones."""
        grid, cells, (down, across) = Grid(rows, cols), np.zeros((rows, cols), int), np.indices((rows, cols))
        free, tops = ~grid.mask([]), product(grid, TILTED)
        for (row, col), (left, right) in sorted(
            tops, key=lambda top: top[0].row + JITTER * chance.fraction() - sum(top[1])
        ):
            if left <= col <= cols - right and row + left + right <= rows:
                falling, rising = down + across + 1 - row - col, down - across - row + col
                depths = np.array([falling, rising, 2 * right - falling, 2 * left - rising])  # inside each side
                if free[inside := depths.min(axis=0) >= 0].all():
                    cells[inside], free[inside] = (
                        ((depths.argmin(axis=0) + 1) * (depths.min(axis=0) == 0))[inside],
                        False,
                    )
        walls, blocks = list[Cell](), list(grid.blocks(2, 2))
        while bent := [cell for block in blocks if sum(map(free.item, block)) == 3 for cell in block if free[cell]]:
            walls.append(max(chance.shuffled(bent), key=bent.count))
            free[walls[-1]] = False
        return chance.clued(cls(rows, cols, walls), {"cells": cells}) if cells.any() else None

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        return chance.mended(self, solution, rival)


def _is_sound(top_left: int, top_right: int, bottom_left: int, bottom_right: int) -> bool:
    """Go clockwise round the point where four cells meet. Each has two wedges of 45° there, white (.) or black (#)."""
    wedges = "".join(
        ".." if cell == 0 else "##" if cell == WALL else ("##", "#.", "..", ".#")[(cell - 1 - corner) % 4]
        for corner, cell in enumerate((bottom_right, bottom_left, top_left, top_right))
    )
    before, _, after = wedges.partition("#")
    return all(len(angle) in (0, 2, 4, 8) for angle in (after + before).split("#"))


SOUND_CORNERS = [cells for cells in product(range(WALL + 1), repeat=4) if _is_sound(*cells)]


def _wall_has(wall: Cell, count: int) -> str:
    return f"the wall at {wall} has {count or 'no'} triangle{'s' * (count != 1)} beside it"
