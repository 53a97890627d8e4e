"""Nurikabe: numbered islands in one connected sea."""

from collections.abc import Mapping
from typing import Any, Self

from puzzlekit import (
    Cell,
    Chance,
    Expr,
    Grid,
    InputError,
    Model,
    PencilPuzzle,
    answers,
    codes,
    connected,
    fields,
    pieces,
)
from puzzlekit_plugins import limits

SIZES = (2, 2, 3, 3, 4, 6)  # at which a new island stops growing


class Nurikabe(PencilPuzzle):
    """Shade cells to make one connected sea that has no 2×2 pool.

    The unshaded cells make islands. Each island holds exactly one number, which is its size; a ? may be any size.
    """

    clues = fields.Numbers(range(1, 10_001), unknown=True)
    answer = answers.Shading(outside=clues)

    known_as = ("Islands in the Stream",)
    example_text = "https://puzz.link/p?nurikabe/10/10/4w2l2i3i3n7zh2k1h3i7i3j2g1p"
    puzzlink = codes.PuzzLink("nurikabe", codes.HexNumbers(clues))
    largest = limits.PIECES_SIDE
    droppable = ()

    def rules(self, model: Model, sea: Expr) -> None:
        land, sized, blocks = pieces(~sea), self.clues.known, self.grid.blocks(2, 2)
        model.rule(_island_has, land.have_size(sized.values, at=sized.cells), each=sized)
        model.rule(
            "each unshaded cell is in the island of just one number",
            land.hold_one_each(self.clues.cells, most=self.clues.values),
        )
        model.rule("the 2×2 block at {} is not all shaded", ~sea[blocks].all(axis=1), each=blocks)
        model.rule("the shaded cells are all connected", connected(sea))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> tuple[Self, Any] | None:
        if rows * cols > limits.GENERATED_NURIKABE_CELLS:
            raise InputError(f"nurikabe is generated with at most {limits.GENERATED_NURIKABE_CELLS} cells")
        return cls._drained(chance, Grid(rows, cols), set(), set())

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> tuple[Self, Any] | None:
        """Near a cell where the rival differs, move a number within its island, or sink the island and raise others."""
        grid, sea = self.grid, solution["cells"]
        if sea.size < 16:  # a new board is as near as a mended one
            return None
        land = {cell for cell in grid if not sea[cell]}
        doubt = chance.pick([cell for cell in grid if sea[cell] != rival["cells"][cell]])
        island = _island(grid, land, near := chance.nearest_first(sorted(land), doubt)[0])
        if near in self.clues.cells or chance.fraction() < 0.3:
            land -= island
        return self._drained(chance, grid, land, {*self.clues.cells} - island | {near})

    @classmethod
    def _drained(cls, chance: Chance, grid: Grid, land: set[Cell], numbered: set[Cell]) -> tuple[Self, Any] | None:
        """Raise land in every pool without cutting the sea. An island keeps a `numbered` cell, if it has one."""
        board, blocks = set(grid), list(grid.blocks(2, 2))
        for _ in range(len(board)):
            if not (pools := list(filter(land.isdisjoint, blocks))):
                islands = grid.pieces(land)
                clues = [(chance.pick(sorted(numbered.intersection(each)) or each), len(each)) for each in islands]
                return cls(*grid.shape, clues), {"cells": ~grid.mask(land)}
            options, island, wanted = list(pool := chance.pick(pools)), set[Cell](), chance.pick(SIZES)
            while options and len(island) < wanted:
                options.remove(cell := chance.pick(options))
                grown = _island(grid, land, cell)
                if len(grown) <= max(SIZES) + 1 and len(grid.pieces(board - land - {cell})) == 1:
                    land, island = land | {cell}, grown
                    wet = set[Cell]().union(*filter(land.isdisjoint, pools))
                    options = [other for at in sorted(island) for other in grid.beside(at) if other in wet]
            if len(island) == 1 and chance.fraction() < 0.7:  # setters use few islands of one cell
                island = set()
            if not island and land:
                land = land - _island(grid, land, chance.nearest_first(sorted(land), pool[0])[0])
        return None


def _island(grid: Grid, land: set[Cell], cell: Cell) -> set[Cell]:
    return next(set(each) for each in grid.pieces(land | {cell}) if cell in each)


def _island_has(cell: Cell, size: int) -> str:
    return f"the island at {cell} has {size} cell{'s' * (size != 1)}"
