"""Kakuro, also called Cross Sums."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

from puzzlekit import Cell, Chance, Expr, InputError, Model, PencilPuzzle, all_different, answers, distinct_sum, fields
from puzzlekit.formats import Record, checked_number, split_boards
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.kakuro import generate, link, pattern

ROW, TOP_ROW = re.compile(r"[\s#X]*[0-9]*\\|[\s#X]+$"), re.compile(r"\s*[#X](?:[\s,;]+(?:[#X]|[0-9]+\\))+\s*")


class Kakuro(PencilPuzzle):
    """Fill the white cells with digits from 1 to 9, so that each run has its sum. No digit comes twice in a run.

    A number above a diagonal is the sum of the run to its right, and one below it is the sum of the run beneath.
    """

    walls = fields.Cells("#X*■█")
    clues = fields.Sums(range(1, 46), on=walls)
    givens = fields.Givens(blanks=".0_")
    answer = answers.Numbers(generate.DIGITS, outside=walls)

    known_as = ("Cross Sums",)
    example_text = "https://puzz.link/p?kakuro/7/6/lJ0.g5o5Dm0cn70.b0finc0m08o..0alggb9fDgh"
    puzzlink, from_puzzlink, to_puzzlink = ("kakuro",), classmethod(link.read), link.write
    largest = limits.KAKURO_SIDE
    rules_ignore_givens = True
    bands = (0.5, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        runs = {(wall, way): run for wall, way, run in self.runs()}
        for (_, way), run in runs.items():
            if len(run) > 9:
                raise InputError(f"the run {way} from {run[0]} has {len(run)} cells, but there are only 9 digits")
        for wall, way, _ in self.clues:
            if (wall, way) not in runs:
                raise InputError(f"the {way} sum at {wall} has no run of its own; sums are written down\\across")

    def rules(self, model: Model, cells: Expr) -> None:
        clues = {clue[:2]: clue for clue in self.clues}
        for wall, way, run in self.runs():
            name, digits = f"the run {way} from {run[0]}", cells[list(run)]
            model.rule(f"{name} has no digit twice", all_different(digits), subject=name)
            if clue := clues.get((wall, way)):
                sentence = f"{name} adds up to {clue.total} with no digit twice"
                model.rule(sentence, distinct_sum(digits, clue.total), each=[clue], subject=name)

    def runs(self) -> Iterator[tuple[Cell, Any, tuple[Cell, ...]]]:
        """Each run of white cells, with the place before it and its direction."""
        yield from ((Cell(run[0].row, run[0].col - 1), "across", run) for run in self.grid.runs(self.walls, axis=1))
        yield from ((Cell(run[0].row - 1, run[0].col), "down", run) for run in self.grid.runs(self.walls, axis=0))

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        """After two rows and an empty line, a row with only walls and sums down is the top of another board."""
        held: list[tuple[int, str]] = []
        for line in lines:
            together = len(held) > 2 and all(ROW.match(text) for _, text in held[-3:-1])
            if together and not held[-1][1].strip() and TOP_ROW.fullmatch(line[1]):
                yield from split_boards(held)
                held = []
            held.append(line)
        yield from split_boards(held)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium") -> Any:
        for side in (rows, cols):
            checked_number(side, range(3, limits.GENERATED_KAKURO_SIDE + 1), "with its sums, the size of a new board")
        walls = pattern.walls(chance, rows, cols, difficulty)
        if walls is None or (solution := chance.solution(blank := cls(rows, cols, walls))) is None:
            return None
        runs = [run for *_, run in blank.runs()]
        return blank._summed(generate.tightened(chance, runs, solution["cells"], difficulty))

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> tuple[Self, Any]:
        runs = [run for *_, run in self.runs()]
        return self._summed(generate.mended(chance, runs, solution["cells"], rival["cells"]))

    def _summed(self, digits: generate.Digits) -> tuple[Self, Any]:
        clues = [(wall, way, sum(int(digits[cell]) for cell in run)) for wall, way, run in self.runs()]
        return replace(self, clues=clues), {"cells": digits}
