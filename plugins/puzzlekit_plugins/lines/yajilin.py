"""Yajilin, also called Yajirin or Arrow Ring."""

from dataclasses import replace
from typing import Any

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, fields, rays
from puzzlekit.fields import Arrow

GREY_SHARE = 0.11  # of the cells at first; mending adds a few


class Yajilin(PencilPuzzle):
    """Shade some white cells, no two side by side, and draw one loop through the middles of all the other white cells.

    A number in a grey cell counts the shaded cells in the direction of its arrow, as far as the edge of the board.
    """

    greys = fields.Cells("?#", "tint")
    arrows = fields.Arrows(range(1000), on=greys)
    outside = fields.Setting(False, "Every shaded cell lies outside the loop.")
    answer = (answers.Paths(outside=greys), answers.Shading(outside=greys))

    known_as = ("Arrow Ring",)
    example_text = "https://puzz.link/p?yajilin/7/7/b41i21d11e21e10b41j31c32a"
    puzzlink = codes.PuzzLink("yajilin yajirin", codes.NumberedArrows(arrows), flags={"b": None, "o": outside})
    droppable = ()
    bands = (2, 3)

    def rules(self, model: Model, lines: answers.Lines, shaded: Expr) -> None:
        clues = fields.Clues(clue for clue in self.arrows if clue[1].number != "?")
        seen = shaded[rays(self.grid, clues.cells, [way or "up" for way, _ in clues.values])].sum(axis=1)
        model.rule(_counts, seen == [number if way else -1 for way, number in clues.values], each=clues)
        lines.form_loop_round(model, shaded, outside=self.outside)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10, outside: bool = False) -> Any:
        greys = chance.shuffled(Grid(rows, cols).random_scatter(chance))[: round(GREY_SHARE * rows * cols)]
        solution = chance.solution(blank := cls(rows, cols, greys, outside=outside))
        return solution and (replace(blank, arrows=chance.arrows(greys, solution)), solution)

    def mend(self, chance: Chance, solution: Any, rival: Any) -> Any:
        """Turn an arrow to where the rival has another count, or else move the grey cells."""
        arrows = chance.arrows(self.greys, solution, self.arrows, rival)
        if arrows != self.arrows and chance.fraction() < 0.7:
            return replace(self, arrows=arrows)
        moved = chance.mended(self, solution, rival)
        return moved and (replace(moved[0], arrows=chance.arrows(moved[0].greys, moved[1], self.arrows)), moved[1])


def _counts(cell: Cell, arrow: Arrow) -> str:
    if not arrow.direction:
        return f"the number at {cell} needs an arrow"
    return f"the arrow at {cell} points at {arrow.number or 'no'} shaded cell{'' if arrow.number == 1 else 's'}"
