"""Nonograms, which Simon Tatham calls Pattern."""

from collections.abc import Mapping
from typing import Any, Self

from puzzlekit import Chance, Expr, Grid, InputError, Model, PencilPuzzle, Scene, answers, codes, fields, runs
from puzzlekit.formats import Link, puzzlink, read_numbers
from puzzlekit_plugins.nonogram import generate, text
from puzzlekit_plugins.nonogram.clues import clues_of


def _from_pattern(clue: str) -> tuple[int, ...]:
    return tuple(filter(None, read_numbers(clue.replace(".", " "))))


class Nonogram(PencilPuzzle):
    """Shade cells to make a picture.

    The numbers beside a row or above a column are the lengths of its runs of shaded cells, in order.
    """

    row_clues = fields.MarginLists("left")
    col_clues = fields.MarginLists("top")
    givens = fields.Givens()
    answer = answers.Shading(unshaded="{} [is|are] empty")

    example_text = "10x10:1/1.3/2.1.2/3.4/4.1.2/10/2.1.2/3.4/2.3/1.1/1/3/5/4.2/5.3/1/10/1.1.1.2/8/6"
    read, write, split = classmethod(text.read), text.write, staticmethod(text.split)
    _lines = codes.Listed(col_clues, row_clues, read=_from_pattern, write=lambda clue: ".".join(map(str, clue)))
    tatham = codes.Tatham("pattern", _lines, codes.TwoColours(givens, always_closed=False, optional=True), ignored="")
    puzzlink = ("nonogram",)
    rules_ignore_givens = True
    bands = (0.4, 0.5)

    def rules(self, model: Model, cells: Expr) -> None:
        for name, lines, clues in (("row", cells, self.row_clues), ("column", cells.T, self.col_clues)):
            for number, (line, clue) in enumerate(zip(lines, clues, strict=True), 1):
                spoken = f"{'runs' if clue[1:] else 'one run'} of {', '.join(map(str, clue))}"
                model.rule(f"{name} {number} has {spoken if clue else 'no shaded cell'}", runs(line, clue))

    def blank_scene(self) -> Scene:
        return Scene(self.rows, self.cols, heavy=5)

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        (rows, cols), rooms = link.shape, _rooms(*link.shape)
        slots = iter(puzzlink.read_numbers(link.body, (1, sum(rooms))).rows[0])
        clues = [tuple(filter(None, [next(slots) for _ in range(room)]))[::-1] for room in rooms]
        return cls(rows, cols, clues[cols:], clues[:cols])

    def to_puzzlink(self) -> Link:
        lines = list(zip(self.col_clues + self.row_clues, _rooms(self.rows, self.cols), strict=True))
        if self.givens or any(len(clue) > room for clue, room in lines):
            raise InputError("a link cannot hold given cells, or more runs than fit in a line; convert to text or json")
        slots = [[*clue[::-1], *[None] * (room - len(clue))] for clue, room in lines]
        return Link("nonogram", self.grid.shape, puzzlink.write_numbers(slots))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 15, cols: int = 15, difficulty: str = "medium") -> Any:
        return cls._of_picture(generate.picture(chance, Grid(rows, cols), difficulty))

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        if self.rows * self.cols < 16:  # chance is enough, and a level out of reach is given up sooner
            return None
        return self._of_picture(generate.retouched(chance, solution["cells"], rival["cells"]))

    @classmethod
    def _of_picture(cls, shaded: generate.Picture | None) -> tuple[Self, Any] | None:
        if shaded is None:
            return None
        return cls(*shaded.shape, clues_of(shaded.tolist()), clues_of(shaded.T.tolist())), {"cells": shaded}


def _rooms(rows: int, cols: int) -> list[int]:
    """A link gives each column and then each row a slot for every run that could fit, from the board outwards."""
    return [(rows + 1) // 2] * cols + [(cols + 1) // 2] * rows
