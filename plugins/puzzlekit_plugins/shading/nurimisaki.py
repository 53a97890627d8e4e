"""Nurimisaki."""

from collections.abc import Mapping
from typing import Any

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, connected, fields, sees

DUG_AFRESH = 16  # cells, for one change to a new puzzle


class Nurimisaki(PencilPuzzle):
    """Shade cells to leave one connected maze whose dead ends are just the circles.

    A circle stays unshaded and has exactly one unshaded neighbour. Its number counts the cells that it sees in a
    straight line, itself included. No 2×2 block is all shaded or all unshaded.
    """

    circles = fields.Cells("o○?", "white")
    clues = fields.Numbers(range(1, 1000), on=circles)
    answer = answers.Shading(outside=circles)

    example_text = "3......./......../....3..o/o......./.....2../......../.5..o.../...4.o.o"
    puzzlink = codes.PuzzLink("nurimisaki", codes.HexNumbers(clues))

    def rules(self, model: Model, shaded: Expr) -> None:
        grid, maze, circled = self.grid, ~shaded, self.grid.mask(self.circles)
        ways_out = maze[grid.neighbours()].sum(axis=1).reshape(*grid.shape)
        model.rule("the circle at {} has just one unshaded neighbour", ways_out[circled] == 1, each=grid.each(circled))
        model.rule("{} sees {} cells", sees(maze, self.clues, itself=True), each=self.clues)
        model.rule(
            "{} has no circle and so is no dead end", (shaded | (ways_out != 1))[~circled], each=grid.each(~circled)
        )
        _is_maze(model, shaded, grid)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        return cls._dug(chance, Grid(rows, cols), {})

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        """Dig the maze afresh round a cell where the rival differs."""
        doubt = chance.pick([cell for cell in self.grid if solution["cells"][cell] != rival["cells"][cell]])
        kept = chance.nearest_first(self.grid, doubt)[DUG_AFRESH:]
        return self._dug(chance, self.grid, {cell: int(solution["cells"][cell]) for cell in kept})

    @classmethod
    def _dug(cls, chance: Chance, grid: Grid, kept: Mapping[Cell, int]) -> Any:
        """Any maze will do, once each of its dead ends has a number."""
        model = Model()
        _is_maze(model, model.answer("cells", grid.shape, given=kept), grid)
        if not (found := chance.solution(model)):
            return None
        walls = {cell for cell in grid if found["cells"][cell]}
        ends = [cell for cell in grid if cell not in walls and len(set(grid.beside(cell)) - walls) == 1]
        return cls(*grid.shape, ends, [(cell, len(grid.seen_from(cell, walls))) for cell in ends]), found


def _is_maze(model: Model, shaded: Expr, grid: Grid) -> None:
    blocks = grid.blocks(2, 2)
    model.rule("the 2×2 block at {} is not all shaded", ~shaded[blocks].all(axis=1), each=blocks)
    model.rule("the 2×2 block at {} is not all unshaded", shaded[blocks].any(axis=1), each=blocks)
    model.rule("the unshaded cells are all in one piece", connected(~shaded))
    model.rule("some cell is shaded", shaded.any())
