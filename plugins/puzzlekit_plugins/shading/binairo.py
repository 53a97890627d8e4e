"""Binairo or Takuzu, which Simon Tatham calls Unruly."""

import numpy as np

from puzzlekit import Expr, InputError, Model, PencilPuzzle, answers, codes, fields
from puzzlekit.formats import GameId
from puzzlekit_plugins import limits


class Binairo(PencilPuzzle):
    """Put 0 or 1 in every cell, so that each row and each column has as many of one as of the other.

    No three cells next to each other in a line are alike.
    """

    givens = fields.Givens({"O": 0, "X": 1, "○": 0, "●": 1}, blanks=".-_?")
    distinct = fields.Setting(False, "No two rows, and no two columns, may be the same.")
    answer = answers.Symbols(["0", "1"])

    known_as = ("Takuzu", "Unruly", "Binary Puzzle")
    example_text = "..10...1/11....0./....0.0./.00...../...0.0../...1...0/..0.1.1./.10....."
    largest = limits.SIDE
    tatham = codes.Tatham("unruly", codes.TwoColours(givens), flags={"u": distinct}, least=6)
    rules_ignore_givens = True
    bands = (0.55, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rows % 2 or self.cols % 2:
            raise InputError(f"the board is {self.rows}×{self.cols}; a variant with an odd side is not supported")
        if self.distinct and max(self.rows, self.cols) > limits.DISTINCT_BINAIRO_SIDE:
            raise InputError(f"with distinct lines, the size limit is {limits.DISTINCT_BINAIRO_SIDE} rows and columns")

    def rules(self, model: Model, cells: Expr) -> None:
        for name, lines in (("row", cells), ("column", cells.T)):
            model.rule(name + " {} has as many 0s as 1s", lines.sum(axis=1) == lines.shape[1] // 2)
            if self.distinct:
                first, second = np.triu_indices(len(lines), 1)
                pairs = list(zip(first + 1, second + 1, strict=True))
                model.rule(name + "s {} and {} differ", (lines[first] != lines[second]).any(axis=1), each=pairs)
        for threes in self.grid.windows(3, axis=1), self.grid.windows(3, axis=0):
            ones = cells[threes].sum(axis=1)
            model.rule("{}, {} and {} are not all alike", (ones >= 1) & (ones <= 2), each=threes)

    def to_tatham(self) -> GameId:
        lines_possible = {6: 14, 8: 34, 10: 84}  # by length; longer lines have more than a board can hold
        if self.distinct and max(self.grid.shape) > lines_possible.get(min(self.grid.shape), self.largest):
            raise InputError("Unruly refuses a board with more lines than can differ; convert to text or json")
        return super().to_tatham()
