"""Nonograms, which Simon Tatham calls Pattern."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, hookimpl, runs
from puzzlekit.formats import checked_clues, checked_number
from puzzlekit_plugins.nonogram import links, setting, text
from puzzlekit_plugins.nonogram.clues import LENGTHS, Clues, clues_of

EXAMPLE = """
.....#....
....###...
...#####..
..####.##.
.#####.###
.....#....
##########
.#.#.#.##.
.########.
..######..
"""


@dataclass(frozen=True)
class Nonogram(Puzzle):
    """Shade cells to make a picture.

    The numbers beside a row or above a column are the lengths of its runs of shaded cells, in order.
    """

    rows: int
    cols: int
    row_clues: Clues
    col_clues: Clues
    givens: tuple[tuple[Cell, int], ...] = ()

    tatham = "pattern"
    puzzlink = ("nonogram",)
    bands = (0.4, 0.5)

    def __post_init__(self) -> None:
        object.__setattr__(self, "givens", checked_clues(self.givens, (self.rows, self.cols), range(2), "given"))
        for line, clues, count in (("row", self.row_clues, self.rows), ("column", self.col_clues, self.cols)):
            if len(clues) != count:
                raise InputError(f"the puzzle needs {count} {line} clues; give them, or generate them")
            for number, clue in enumerate(clues, 1):
                for length in clue:
                    checked_number(length, LENGTHS[1:], f"a run in {line} {number}")

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.rows, self.cols), given=self.givens)
        for name, lines, clues in (("row", cells, self.row_clues), ("column", cells.T, self.col_clues)):
            for number, (line, clue) in enumerate(zip(lines, clues, strict=True), 1):
                model.rule(f"{name} {number} has {_spoken(clue)}", runs(line, clue))

    @classmethod
    def example(cls) -> "Nonogram":
        return cls.read(EXAMPLE)

    read, write = classmethod(text.read), text.write
    split = staticmethod(text.split)
    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.rows, self.cols, heavy=5).shading(answer)
        scene.margin("left", [clue or 0 for clue in self.row_clues])
        return scene.margin("top", [clue or 0 for clue in self.col_clues])

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 15, cols: int = 15, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        return cls._of_picture(setting.picture(chance, Grid(rows, cols), difficulty))

    def mend(
        self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]
    ) -> tuple[Self, Mapping[str, Any]] | None:
        if self.rows * self.cols < 16:  # chance is enough, and a level out of reach is given up sooner
            return None
        return self._of_picture(setting.retouched(chance, solution["cells"], rival["cells"]))

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [is|are] shaded" if values[0] else "{} [is|are] empty"

    @classmethod
    def _of_picture(cls, shaded: setting.Picture | None) -> tuple[Self, Mapping[str, Any]] | None:
        if shaded is None:
            return None
        return cls(len(shaded), len(shaded.T), clues_of(shaded.tolist()), clues_of(shaded.T.tolist())), {
            "cells": shaded
        }


def _spoken(clue: tuple[int, ...]) -> str:
    if len(clue) > 1:
        return f"runs of {', '.join(map(str, clue))}"
    return f"one run of {clue[0]}" if clue else "no shaded cell"


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Nonogram]
