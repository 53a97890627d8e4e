"""Kakuro, also called Cross Sums."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from puzzlekit import (
    Answer,
    Cell,
    Chance,
    Grid,
    InputError,
    Model,
    Puzzle,
    Scene,
    all_different,
    distinct_sum,
    hookimpl,
    limits,
)
from puzzlekit.formats import (
    Board,
    Legend,
    Link,
    Record,
    checked_cells,
    checked_clues,
    checked_number,
    puzzlink,
    read_board,
    split_boards,
    write_board,
)
from puzzlekit_plugins.kakuro import pattern, setting

Way = Literal["across", "down"]
Arrays = Mapping[str, Any]
DIGITS = setting.DIGITS
ROW = re.compile(r"[\s#X]*[0-9]*\\|[\s#X]+$")
TOP_ROW = re.compile(r"\s*[#X](?:[\s,;]+(?:[#X]|[0-9]+\\))+\s*")
EXAMPLE = r"""
  #   16\   16\     #     #     #   11\    9\
\15     .     .   29\     #  16\5     .     .
\23     .     .     .  5\23     .     .     .
  #   \12     .     .     .     .    7\     #
  #   11\ 15\18     .     .     .     .   12\
\16     .     .     .    \8     .     .     .
\17     .     .     #     #   \10     .     .
"""


class Clue(NamedTuple):
    wall: Cell
    way: Way
    total: int


class Wall(NamedTuple):
    """A wall as it is written: its two sums, with 0 for none."""

    down: int = 0
    across: int = 0

    def __str__(self) -> str:
        return f"{self.down or ''}\\{self.across or ''}"

    @classmethod
    def parse(cls, token: str) -> Self:
        if not (sums := re.fullmatch(r"(?:([0-9]{1,3})|[-#xX*.]?)\\(?:([0-9]{1,3})|[-#xX*.]?)", token)):
            raise ValueError(token)
        return cls(*(int(total or 0) for total in sums.groups()))


TOKENS: Legend[int | Wall] = Legend(
    dict.fromkeys("#X*■█", Wall()),
    numbers=DIGITS,
    blanks=".0_",
    parse=Wall.parse,
    expected=r". for a cell to fill, # for a wall, and down\across for sums, as in 17\ or \4 or 17\4",
)


@dataclass(frozen=True)
class Kakuro(Puzzle):
    """Put a digit from 1 to 9 in every white cell. No digit comes twice in a run of cells, across or down.

    A number above a diagonal is the sum of the run to its right, and one below it is the sum of the run beneath.
    """

    rows: int
    cols: int
    walls: tuple[Cell, ...]
    clues: tuple[Clue, ...] = ()
    givens: tuple[tuple[Cell, int], ...] = ()

    puzzlink = ("kakuro",)
    droppable = ("givens",)  # every run keeps its sum
    bands = (0.55, 1)

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        cells = model.answer("cells", grid.shape, DIGITS, where=~grid.mask(self.walls), given=self.givens)
        clues = {(clue.wall, clue.way): clue for clue in self.clues}
        for wall, way, run in self.runs():
            name, digits = f"the run {way} from {run[0]}", cells[list(run)]
            model.rule(f"{name} has no digit twice", all_different(digits))
            if clue := clues.get((wall, way)):
                sentence = f"{name} makes {clue.total} from different digits"
                model.rule(sentence, distinct_sum(digits, clue.total), each=[clue])

    def draw(self, answer: Answer) -> Scene:
        across = {wall: total for wall, way, total in self.clues if way == "across"}
        down = {wall: total for wall, way, total in self.clues if way == "down"}
        return Scene(self.rows, self.cols).walls(self.walls).splits(across, down).digits(answer, given=self.givens)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium"
    ) -> tuple[Self, Arrays] | None:
        """The size counts the top row and the left column, which hold only sums."""
        for side in (rows, cols):
            checked_number(
                side, range(3, limits.SUMMED_SIDE + 1), "with its row and column of sums, a new kakuro's size"
            )
        if (walls := pattern.walls(chance, rows, cols, difficulty)) is None:
            return None
        blank = cls(rows, cols, tuple(walls))
        if (solution := chance.solution(blank)) is None:
            return None
        runs = [run for *_, run in blank.runs()]
        return blank._summed(setting.tightened(chance, runs, solution["cells"], difficulty))

    def mend(self, chance: Chance, solution: Arrays, rival: Arrays) -> tuple[Self, Arrays]:
        runs = [run for *_, run in self.runs()]
        return self._summed(setting.mended(chance, runs, solution["cells"], rival["cells"]))

    def _summed(self, digits: setting.Digits) -> tuple[Self, Arrays]:
        clues = tuple(Clue(wall, way, sum(int(digits[cell]) for cell in run)) for wall, way, run in self.runs())
        return replace(self, clues=clues), {"cells": digits}

    def runs(self) -> Iterator[tuple[Cell, Way, tuple[Cell, ...]]]:
        """Each run of white cells, with the place before it and its direction."""
        grid = Grid(self.rows, self.cols)
        yield from ((Cell(run[0].row, run[0].col - 1), "across", run) for run in grid.runs(self.walls, axis=1))
        yield from ((Cell(run[0].row - 1, run[0].col), "down", run) for run in grid.runs(self.walls, axis=0))

    def __post_init__(self) -> None:
        sides = range(1, self.largest + 1)
        shape = checked_number(self.rows, sides, "the height"), checked_number(self.cols, sides, "the width")
        walls = {checked_cells([wall], shape)[0] for wall in self.walls}
        clues = {Clue(checked_cells([wall], shape)[0], way, total) for wall, way, total in self.clues}
        object.__setattr__(self, "walls", tuple(sorted(walls)))
        object.__setattr__(self, "clues", tuple(sorted(clues)))
        object.__setattr__(self, "givens", checked_clues(self.givens, shape, DIGITS))
        if walled := [cell for cell, _ in self.givens if cell in walls]:
            raise InputError(f"{walled[0]} is a wall, and cannot hold a digit")
        unclued = {(wall, way): run for wall, way, run in self.runs()}
        for (_, way), run in unclued.items():
            if len(run) > len(DIGITS):
                raise InputError(f"the run {way} from {run[0]} has {len(run)} cells, but there are only 9 digits")
        for wall, way, total in self.clues:
            checked_number(total, range(1, sum(DIGITS) + 1), f"the {way} sum at {wall}")
            if not unclued.pop((wall, way), None):
                raise InputError(f"the {way} sum at {wall} has no run of its own; sums are written down\\across")

    @classmethod
    def read(cls, text: str) -> Self:
        return cls._of(read_board(text, TOKENS))

    def write(self) -> str:
        return write_board(Board.sparse((self.rows, self.cols), [*self._sums(), *self.givens]), TOKENS, spaced=True)

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        """After an empty line, a row with only walls and sums down is the top of another board."""
        held: list[tuple[int, str]] = []
        for line in lines:
            # Two rows together show that the empty line is not one of those in a double-spaced board.
            together = len(held) > 2 and all(ROW.match(text) for _, text in held[-3:-1])
            if together and not held[-1][1].strip() and TOP_ROW.fullmatch(line[1]):
                yield from split_boards(held)
                held = []
            held.append(line)
        yield from split_boards(held)

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        board = puzzlink.read_sums(link.body, link.shape)
        sums = dict(board.items())
        white = set(Grid(*board.shape)) - sums.keys()
        # The site keeps, but neither shows nor checks, a sum whose run has been walled up.
        shown = {
            (row, col): Wall(down * ((row + 1, col) in white), across * ((row, col + 1) in white))
            for (row, col), (down, across) in sums.items()
        }
        return cls._of(Board[int | Wall].sparse(board.shape, shown.items()))

    def to_puzzlink(self) -> Link:
        if self.givens:
            raise InputError("puzz.link's kakuro has no given digits; convert to text or json")
        body = puzzlink.write_sums(Board.sparse((self.rows, self.cols), self._sums()))
        return Link("kakuro", (self.rows - 1, self.cols - 1), body)

    @classmethod
    def _of(cls, board: Board[int | Wall]) -> Self:
        walls = {cell: wall for cell, wall in board.items() if isinstance(wall, Wall)}
        clues = [Clue(cell, "across", wall.across) for cell, wall in walls.items() if wall.across]
        clues += [Clue(cell, "down", wall.down) for cell, wall in walls.items() if wall.down]
        givens = [(cell, digit) for cell, digit in board.items() if isinstance(digit, int)]
        return cls(*board.shape, tuple(walls), tuple(clues), tuple(givens))

    def _sums(self) -> list[tuple[Cell, Wall]]:
        totals = {(wall, way): total for wall, way, total in self.clues}
        return [(cell, Wall(totals.get((cell, "down"), 0), totals.get((cell, "across"), 0))) for cell in self.walls]


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Kakuro]
