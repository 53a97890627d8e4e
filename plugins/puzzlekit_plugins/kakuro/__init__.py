"""Kakuro, also called Cross Sums."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from puzzlekit import Answer, Cell, Chance, Grid, Model, Puzzle, Scene, all_different, distinct_sum, hookimpl
from puzzlekit.formats import checked_cells, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.kakuro import links, pattern, setting, typed
from puzzlekit_plugins.kakuro.clues import DIGITS, Clue, Way, checked_digits, checked_sums

EXAMPLE = r"""
  #   16\   16\     #     #     #   11\    9\
\15     .     .   29\     #  16\5     .     .
\23     .     .     .  5\23     .     .     .
  #   \12     .     .     .     .    7\     #
  #   11\ 15\18     .     .     .     .   12\
\16     .     .     .    \8     .     .     .
\17     .     .     #     #   \10     .     .
"""


@dataclass(frozen=True)
class Kakuro(Puzzle):
    """Put a digit from 1 to 9 in every white cell. No digit comes twice in a run of cells, across or down.

    A number above a diagonal is the sum of the run to its right, and one below it is the sum of the run beneath.
    """

    rows: int
    cols: int
    walls: tuple[Cell, ...] = ()
    clues: tuple[Clue, ...] = ()
    givens: tuple[tuple[Cell, int], ...] = ()

    largest = limits.KAKURO_SIDE
    puzzlink = ("kakuro",)
    droppable = ("givens",)  # every run keeps its sum
    bands = (0.55, 1)

    def __post_init__(self) -> None:
        shape = self.rows, self.cols
        checked_number(max(shape), range(1, self.largest + 1), "the size")
        object.__setattr__(self, "walls", checked_cells(self.walls, shape, "wall"))
        object.__setattr__(self, "clues", checked_sums(self.clues, self.runs()))
        object.__setattr__(self, "givens", checked_digits(self.givens, shape, self.walls))

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        cells = model.answer("cells", grid.shape, DIGITS, where=~grid.mask(self.walls), given=self.givens)
        clues = {(clue.wall, clue.way): clue for clue in self.clues}
        for wall, way, run in self.runs():
            name, digits = f"the run {way} from {run[0]}", cells[list(run)]
            model.rule(f"{name} has no digit twice", all_different(digits))
            if clue := clues.get((wall, way)):
                sentence = f"{name} adds up to {clue.total} with no digit twice"
                model.rule(sentence, distinct_sum(digits, clue.total), each=[clue])

    @classmethod
    def example(cls) -> "Kakuro":
        return cls.read(EXAMPLE)

    read, write = classmethod(typed.read), typed.write
    split = staticmethod(typed.split)
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        across = {wall: total for wall, way, total in self.clues if way == "across"}
        down = {wall: total for wall, way, total in self.clues if way == "down"}
        return Scene(self.rows, self.cols).walls(self.walls).splits(across, down).digits(answer)

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        """The size counts the top row and the left column, which hold only sums."""
        for side in (rows, cols):
            checked_number(side, range(3, limits.GENERATED_KAKURO_SIDE + 1), "with its sums, the size of a new board")
        if (walls := pattern.walls(chance, rows, cols, difficulty)) is None:
            return None
        blank = cls(rows, cols, tuple(walls))
        if (solution := chance.solution(blank)) is None:
            return None
        runs = [run for *_, run in blank.runs()]
        return blank._summed(setting.tightened(chance, runs, solution["cells"], difficulty))

    def mend(
        self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]
    ) -> tuple[Self, Mapping[str, Any]]:
        runs = [run for *_, run in self.runs()]
        return self._summed(setting.mended(chance, runs, solution["cells"], rival["cells"]))

    def runs(self) -> Iterator[tuple[Cell, Way, tuple[Cell, ...]]]:
        """Each run of white cells, with the place before it and its direction."""
        grid = Grid(self.rows, self.cols)
        yield from ((Cell(run[0].row, run[0].col - 1), "across", run) for run in grid.runs(self.walls, axis=1))
        yield from ((Cell(run[0].row - 1, run[0].col), "down", run) for run in grid.runs(self.walls, axis=0))

    def _summed(self, digits: setting.Digits) -> tuple[Self, Mapping[str, Any]]:
        clues = tuple(Clue(wall, way, sum(int(digits[cell]) for cell in run)) for wall, way, run in self.runs())
        return replace(self, clues=clues), {"cells": digits}


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Kakuro]
