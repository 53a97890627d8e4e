"""Yajilin, also called Yajirin or Arrow Ring."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, fields, rays
from puzzlekit.fields import Arrow

Arrays = Mapping[str, Any]
SCATTERED, GREY_SHARE = 0.16, 0.14  # the share of the cells that are grey at first, and in the end


class Yajilin(PencilPuzzle):
    """Shade some white cells, no two side by side, and draw one loop through the middles of all the other white cells.

    A number in a grey cell counts the shaded cells in the direction of its arrow, as far as the edge of the board.
    """

    greys = fields.Cells("?#", "tint")
    arrows = fields.Arrows(range(1000), on=greys)
    answer = (answers.Paths(outside=greys), answers.Shading(outside=greys))

    known_as = ("Arrow Ring",)
    example_text = "https://puzz.link/p?yajilin/7/7/b41i21d11e21e10b41j31c32a"
    puzzlink = codes.PuzzLink(
        "yajilin yajirin", codes.NumberedArrows(arrows), flags={"b": None}, refused={"o": "shading outside the loop"}
    )
    droppable = ()
    bands = (1.5, 2)

    def rules(self, model: Model, lines: answers.Lines, shaded: Expr) -> None:
        grid, white, pairs = self.grid, ~self.grid.mask(self.greys), self.grid.pairs()
        clues = fields.Clues(clue for clue in self.arrows if clue[1].number != "?")
        seen = shaded[rays(grid, clues.cells, [way or "up" for way, _ in clues.values])].sum(axis=1)
        model.rule(_counts, seen == [number if way else -1 for way, number in clues.values], each=clues)
        model.rule("{} and {} are not both shaded", shaded[pairs].sum(axis=1) <= 1, each=pairs)
        filled = (lines.ends.sum(axis=2) + 2 * shaded)[white] == 2
        model.rule("either {} is shaded or the loop passes through it", filled, each=grid.each(white))
        lines.form_one_loop(model, or_none=not white.ravel()[pairs.index].all(axis=1).any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        grid, greys = Grid(rows, cols), set[Cell]()
        for cell in chance.shuffled(grid):
            if len(greys) < SCATTERED * rows * cols and greys.isdisjoint(grid.beside(cell)):
                greys.add(cell)
        solution = chance.solution(blank := cls(rows, cols, greys))
        return solution and blank._aimed(chance, solution, {})

    def mend(self, chance: Chance, solution: Arrays, rival: Arrays) -> tuple[Self, Arrays] | None:
        """Turn an arrow to where the rival has another count, or else move the grey cells."""
        kept = dict(self.arrows)
        turns = [(at, arrow) for at in kept for arrow in _true(solution, at) if arrow not in _true(rival, at)]
        if turns and chance.fraction() < 0.7:
            return self._aimed(chance, solution, kept | dict([chance.pick(turns)]))
        moved = chance.mended(self, solution, rival)
        return moved and moved[0]._aimed(chance, moved[1], kept)

    def _aimed(self, chance: Chance, solution: Arrays, kept: Mapping[Cell, Arrow]) -> tuple[Self, Arrays]:
        """Shade any grey cells past their share, and give the rest arrows. Those in `kept` keep their directions."""
        greys, shaded = set(self.greys), solution["cells"].copy()
        for cell in chance.shuffled(self.greys):
            if len(greys) > GREY_SHARE * shaded.size + 1 and not any(shaded[at] for at in self.grid.beside(cell)):
                shaded[cell] = 1
                greys.remove(cell)
        solution, arrows = {**solution, "cells": shaded}, []
        for cell in sorted(greys):
            true = _true(solution, cell)
            true = [arrow for arrow in true if cell in kept and arrow.direction == kept[cell].direction] or true
            arrows.append((cell, chance.pick(true, [int(number or 0) + 0.1 for _, number in true])))  # 0 is dull
        return replace(self, greys=greys, arrows=arrows), solution


def _true(solution: Arrays, cell: Cell) -> list[Arrow]:
    across, down = solution["cells"][cell.row].tolist(), solution["cells"][:, cell.col].tolist()
    ways: Any = {"left": across[: cell.col], "right": across[cell.col + 1 :]}
    ways |= {"up": down[: cell.row], "down": down[cell.row + 1 :]}
    return [Arrow(way, sum(ray)) for way, ray in ways.items() if ray] or [Arrow("up", 0)]


def _counts(cell: Cell, arrow: Arrow) -> str:
    if not arrow.direction:
        return f"the number at {cell} needs an arrow"
    return f"the arrow at {cell} points at {arrow.number or 'no'} shaded cell{'' if arrow.number == 1 else 's'}"
