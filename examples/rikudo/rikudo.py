"""Rikudo: a whole plugin on a board of hexagons."""

from dataclasses import replace
from typing import Self

from puzzlekit import Cell, Chance, Expr, Model, PencilPuzzle, all_different, answers, fields


class Rikudo(PencilPuzzle):
    """Number the cells from 1 up, so that each number touches the next. A dot joins two consecutive numbers."""

    cell_shape = "hexagon"
    holes = fields.Cells("#", "hole")
    walls = fields.Cells("X", "wall")
    givens = fields.Givens()
    dots = fields.Pairs("black")
    answer = answers.Numbers("area", outside=[holes, walls])
    example_text = """
        #  .  . 10  #
          .  1  9  .  #
        .  .  X  .  .
          .  .  .  6  #
        #  .  . 18  #
        dots: r2c3 r2c4
    """

    def rules(self, model: Model, cells: Expr) -> None:
        board = [cell for cell in self.grid if cell not in self.holes + self.walls]
        numbers, near, ends = cells[board], cells[self.grid.neighbours(board)], cells[self.dots]
        model.rule("no number comes twice", all_different(numbers), subject="the board")
        goes_on = (near == numbers[:, None] + 1).any(axis=1) | (numbers == len(board))
        model.rule("{} touches the next number", goes_on, each=board)
        goes_back = (near == numbers[:, None] - 1).any(axis=1) | (numbers == 1)
        model.rule("{} touches the number before it", goes_back, each=board)
        model.rule("the numbers at {} and {} are consecutive", abs(ends[:, 0] - ends[:, 1]) == 1, each=self.dots)

    def lasting_clues(self) -> list[tuple[Cell, int]]:
        """The first number and the last are always shown."""
        return [(cell, number) for cell, number in self.givens if number in (1, len(self.givens))]

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 7) -> Self | None:
        """One large hexagon, n cells across, with a black middle. It has every number, and a few of the dots."""
        grid, middle = cls(n, n).grid, (n // 2, n // 2)
        holes = [cell for cell in grid if grid.distance(cell, middle) > n // 2]
        made = chance.clued(cls(n, n, holes=holes, walls=[middle]))
        return made and replace(made[0], dots=chance.shuffled(made[0].dots)[: n + 1])
