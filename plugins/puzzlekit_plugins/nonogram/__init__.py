"""Nonograms, which Simon Tatham calls Pattern."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, hookimpl, runs
from puzzlekit.formats import Board, GameId, Link, Record, checked_clues, puzzlink, read_numbers, tatham
from puzzlekit_plugins.nonogram import setting
from puzzlekit_plugins.nonogram.non import LENGTHS, Clues, read_non, split_non, write_non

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
                raise InputError(f"this nonogram needs {count} {line} clues; give them, or generate them")
            for number, clue in enumerate(clues, 1):
                if not all(length in LENGTHS[1:] for length in clue):
                    raise InputError(f"{line} {number} has a run whose length is not from 1 to {LENGTHS[-1]}")

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.rows, self.cols), given=self.givens)
        for name, lines, clues in (("row", cells, self.row_clues), ("column", cells.T, self.col_clues)):
            for number, (line, clue) in enumerate(zip(lines, clues, strict=True), 1):
                model.rule(f"{name} {number} has {_spoken(clue)}", runs(line, clue))

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [is|are] shaded" if values[0] else "{} [is|are] empty"

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.rows, self.cols, heavy=5).shading(answer, given=self.givens)
        scene.margin("left", [clue or 0 for clue in self.row_clues])
        return scene.margin("top", [clue or 0 for clue in self.col_clues])

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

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

    @classmethod
    def _of_picture(cls, shaded: setting.Picture | None) -> tuple[Self, Mapping[str, Any]] | None:
        if shaded is None:
            return None
        return cls(len(shaded), len(shaded.T), setting.clues(shaded), setting.clues(shaded.T)), {"cells": shaded}

    @classmethod
    def read(cls, text: str) -> Self:
        rows, cols, givens = read_non(text)
        return cls(len(rows), len(cols), rows, cols, givens)

    def write(self) -> str:
        return write_non(self.row_clues, self.col_clues, self.givens)

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        return split_non(lines)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        game.options("")
        (rows, cols), (lines, givens) = game.shape, game.fields(1, 2)
        if (count := lines.count("/") + 1) != rows + cols:
            raise InputError(f"the game ID has {count} clues, but its size calls for {rows + cols}")
        clues = tuple(tuple(filter(None, read_numbers(line.replace(".", " "), LENGTHS))) for line in lines.split("/"))
        fixed = tatham.read_two_colours(givens, game.shape).items() if givens else ()
        return cls(rows, cols, clues[cols:], clues[:cols], fixed)

    def to_tatham(self) -> GameId:
        description = "/".join(".".join(map(str, clue)) for clue in self.col_clues + self.row_clues)
        if self.givens:
            givens = tatham.write_two_colours(Board.sparse((self.rows, self.cols), self.givens))
            # Pattern wants no closing letter when the last cell is itself given.
            description += "," + (givens[:-1] if self.givens[-1][0] == (self.rows - 1, self.cols - 1) else givens)
        return GameId(f"{self.cols}x{self.rows}", description)

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        return cls(*link.shape, *puzzlink.read_run_clues(link.body, link.shape))

    def to_puzzlink(self) -> Link:
        if self.givens:
            raise InputError("a link cannot hold a nonogram's given cells; convert to text, json or tatham")
        return Link("nonogram", (self.rows, self.cols), puzzlink.write_run_clues(self.row_clues, self.col_clues))


def _spoken(clue: tuple[int, ...]) -> str:
    if len(clue) > 1:
        return f"runs of {', '.join(map(str, clue))}"
    return f"one run of {clue[0]}" if clue else "no shaded cell"


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Nonogram]
