"""Nonograms, which Simon Tatham calls Pattern."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, Self

import numpy as np

from puzzlekit import Chance, Expr, Grid, InputError, Model, PencilPuzzle, Scene, answers, codes, fields, runs
from puzzlekit.formats import GameId
from puzzlekit_plugins import limits
from puzzlekit_plugins.shading.nonogram import text

SHADED = {"easy": 0.64, "medium": 0.56, "hard": 0.48}  # the less is shaded, the more room each run has
SIDE_A_BLUR = {"easy": 5, "medium": 7, "hard": 10}  # each blur makes the shapes larger, and their runs fewer
MOST_BLURS = 12  # tones are whole numbers, so that machines cannot round differently, and more would overflow them


class Nonogram(PencilPuzzle):
    """Shade cells to make a picture.

    The numbers beside a row or above a column are the lengths of its runs of shaded cells, in order.
    """

    row_clues = fields.MarginLists("left")
    col_clues = fields.MarginLists("top")
    givens = fields.Givens()
    answer = answers.Shading(unshaded="{} [is|are] empty")

    known_as = ("Picross", "Griddler", "Paint by Numbers", "Pattern")
    example_text = "10x10:1/1.3/2.1.2/3.4/4.1.2/10/2.1.2/3.4/2.3/1.1/1/3/5/4.2/5.3/1/10/1.1.1.2/8/6"
    largest = limits.SIDE
    read, write, split = classmethod(text.read), text.write, staticmethod(text.split)
    _fixed = codes.TwoColours(givens, always_closed=False, optional=True)
    tatham = codes.Tatham("pattern", codes.Listed(col_clues, row_clues), _fixed, ignored="")
    puzzlink = codes.PuzzLink("nonogram", codes.NumberLists(col_clues, row_clues))
    rules_ignore_givens = True
    bands = (0.4, 0.5)

    def rules(self, model: Model, cells: Expr) -> None:
        for name, lines, clues in (("row", cells, self.row_clues), ("column", cells.T, self.col_clues)):
            for number, (line, clue) in enumerate(zip(lines, clues, strict=True), 1):
                spoken = f"{'runs' if clue[1:] else 'one run'} of {', '.join(map(str, clue))}"
                model.rule(f"{name} {number} has {spoken if clue else 'no shaded cell'}", runs(line, clue))

    def to_tatham(self) -> GameId:
        lines = (self.row_clues, self.cols), (self.col_clues, self.rows)
        if any(sum(clue) + len(clue) - 1 > length for clues, length in lines for clue in clues):
            raise InputError("Pattern refuses a clue that is too long for its line; convert to text or json")
        return super().to_tatham()

    def blank_scene(self) -> Scene:
        return Scene(self.rows, self.cols, heavy=5)

    @classmethod
    def from_picture(cls, shaded: Any) -> Self:
        """The puzzle whose answer is an array of 0s and 1s."""
        lines = shaded.tolist() + shaded.T.tolist()
        clues = [[len(list(run)) for dark, run in groupby(line) if dark] for line in lines]
        return cls(*shaded.shape, clues[: len(shaded)], clues[len(shaded) :])

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 15, cols: int = 15, difficulty: str = "medium") -> Any:
        """Blur noise into rounded shapes, and shade its darker part. Only a very short line may be left empty."""
        blurs = min(max(round(min(rows, cols) / SIDE_A_BLUR[difficulty]), 1), MOST_BLURS)
        noise = Grid(rows + 2 * blurs, cols + 2 * blurs)
        tones = np.array([chance.pick(range(1000)) for _ in noise], np.int64).reshape(noise.shape)
        for _ in range(2 * blurs):
            tones = (tones[:-2] + 2 * tones[1:-1] + tones[2:]).T
        shaded = tones >= np.sort(tones, axis=None)[int(tones.size * (1 - SHADED[difficulty]))]
        is_full = min(rows, cols) < 5 or (shaded.any(axis=0).all() and shaded.any(axis=1).all())
        return (cls.from_picture(shaded), {"cells": shaded}) if is_full else None

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        """Change one cell, as near as can be to where the rival differs. Only corners go, so that no specks form."""
        if (shaded := solution["cells"].astype(bool)).size < 16:  # chance is enough on so small a board
            return None
        for cell in chance.nearest_first(self.grid, chance.pick(np.argwhere(shaded != rival["cells"]).tolist())):
            unlike = [shaded[to] != shaded[cell] for to in self.grid.beside(cell)]
            if 2 * sum(unlike) >= len(unlike):
                shaded[cell] ^= True
                return self.from_picture(shaded), {"cells": shaded}
        return None
