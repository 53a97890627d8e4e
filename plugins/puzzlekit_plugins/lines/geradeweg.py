"""Geradeweg."""

from typing import Any

import numpy as np

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields


class Geradeweg(PencilPuzzle):
    """Draw one loop through every number, which is the length of each straight stretch of the loop that touches it.

    The loop joins the middles of cells, and never crosses or touches itself.
    It passes an empty circle (?) too, and the stretches there are equally long.
    """

    clues = fields.Numbers(range(1, 1000), unknown=True, circled=True)
    everywhere = fields.Setting(False, "The loop passes through every cell.")
    answer = answers.Paths()

    example_text = "...5.../...4.1./......./..2..../2....2./...13../..2...."
    puzzlink = codes.PuzzLink(
        "geradeweg", codes.HexNumbers(clues, read=lambda number: number or "?"), flags={"f": everywhere}
    )
    bands = (2, 3.3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        model.rule("the loop passes through {}", lines.passes(self.clues.cells), each=self.clues)
        model.rule(_sentence, lines.arms_fit(self.clues, _fits), each=self.clues)
        lines.form_one_loop(model, or_none=not self.clues, everywhere=self.everywhere)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10, everywhere: bool = False) -> Any:
        tour = Tour.random(Grid(rows, cols), chance, share=1 if everywhere else 0.85, straightness=1.5)
        return chance.clued(cls(rows, cols, everywhere=everywhere), tour.solution)


def _fits(number: int | str, one: Any, other: Any, is_straight: Any) -> Any:
    if number == "?":
        return is_straight | (one == other)
    return np.where(is_straight, one + other == number, (one == number) & (other == number))


def _sentence(cell: Cell, number: int | str) -> str:
    return f"each straight stretch at {cell} has {'the same length' if number == '?' else f'length {number}'}"
