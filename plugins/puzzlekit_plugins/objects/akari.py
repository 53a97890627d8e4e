"""Akari, which Simon Tatham calls Light Up."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, fields
from puzzlekit_plugins import limits

WALL_SHARE = {"easy": 0.2, "medium": 0.18, "hard": 0.18}
CROWDED = 0.3  # the share of walls at which a new board is given up


class Akari(PencilPuzzle):
    """Put bulbs in white cells so that every white cell is lit and no bulb shines on another.

    A bulb lights its row and its column as far as a wall. A number tells how many bulbs share a side with its wall.
    """

    walls = fields.Cells("#XB■█")
    clues = fields.Numbers(range(5), on=walls)
    answer = answers.Symbols("bulb", outside=walls)

    known_as = ("Light Up", "Bijutsukan")
    example_text = "10x10:a1e1d1aBa0bBBc2cBb1o20b0BoBb1c2c1Bb1aBaBdBe0a"
    largest = limits.SIDE
    tatham = codes.Tatham("lightup", codes.Characters(clues, "01234", others={"B": "?"}), ignored="bsdr", least=2)
    puzzlink = codes.PuzzLink("akari lightup bijutsukan", codes.SmallNumbers(clues))

    def rules(self, model: Model, bulbs: Expr) -> None:
        grid, walls = self.grid, self.grid.mask(self.walls)
        beside = bulbs[grid.neighbours(self.clues.cells)].sum(axis=1)
        model.rule(_wall_has, beside == self.clues.values, each=self.clues)
        for runs in grid.runs(walls, axis=1), grid.runs(walls, axis=0):
            model.rule(_run_has, bulbs[runs].sum(axis=1) <= 1, each=runs)
        model.rule("{} is lit", bulbs[grid.sight(walls)].any(axis=1), each=grid.each(~walls))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10, difficulty: str = "medium") -> tuple[Self, Any]:
        """Each wall goes where there is much open space in line, so that they spread over the board."""
        grid, walls = Grid(rows, cols), set[Cell]()
        cells = list(grid)
        while len(walls) < WALL_SHARE[difficulty] * len(cells):
            cell = max(chance.pick(cells), chance.pick(cells), key=lambda cell: len(grid.seen_from(cell, walls)))
            walls |= {cell, grid.opposite(cell)}
        return cls._lit(chance, grid, walls, ())

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> tuple[Self, Any] | None:
        """Wall up a cell where the rival differs, and light whatever that leaves dark."""
        grid, bulbs = self.grid, solution["cells"]
        if len(self.walls) > CROWDED * bulbs.size:
            return None
        cell = chance.pick([cell for cell in grid if bulbs[cell] != rival["cells"][cell]])
        return self._lit(chance, grid, {*self.walls, cell, grid.opposite(cell)}, (at for at in grid if bulbs[at]))

    @classmethod
    def _lit(cls, chance: Chance, grid: Grid, walls: set[Cell], kept: Iterable[Cell]) -> tuple[Self, Any]:
        """Place bulbs in the `kept` cells, then beside walls where a number can tell of them, and then anywhere."""
        beside = [to for wall in chance.shuffled(sorted(walls)) for to in grid.beside(wall) if chance.fraction() < 0.7]
        dark, bulbs = set(grid) - walls, set()
        for cell in [*kept, *beside, *chance.shuffled(grid)]:
            if cell in dark:
                bulbs.add(cell)
                dark.difference_update(grid.seen_from(cell, walls))
        clues = [(wall, len(bulbs.intersection(grid.beside(wall)))) for wall in walls]
        return cls(*grid.shape, clues=clues), {"cells": grid.mask(bulbs)}


def _wall_has(wall: Cell, bulbs: int) -> str:
    return f"the wall at {wall} has {bulbs or 'no'} bulb{'' if bulbs == 1 else 's'} beside it"


def _run_has(*run: Cell) -> str:
    return f"the run from {run[0]} to {run[-1]} has at most one bulb"
