"""Simple Loop."""

from dataclasses import replace
from typing import Any

from puzzlekit import Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields


class SimpleLoop(PencilPuzzle):
    """Draw one loop through the middles of all the white cells. It never crosses or touches itself."""

    walls = fields.Cells()
    answer = answers.Paths(outside=walls)

    example_text = ".....##/.#...../...#.../......#/..#..../......./....#.."
    puzzlink = codes.PuzzLink("simpleloop", codes.Bits(walls))
    bands = (0.55, 1)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        lines.form_one_loop(model, everywhere=True, or_none=True)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        tour = Tour.random(Grid(rows, cols), chance, share=0.86, straightness=0.5)
        return cls(rows, cols, tour.missed), tour.solution

    def mend(self, chance: Chance, solution: Any, rival: Any) -> Any:
        tour = Tour(solution).bent(chance, rival)
        return replace(self, walls=tour.missed), tour.solution
