"""The n queens."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np

from puzzlekit import Answer, InputError, Model, Puzzle, Scene, all_different, hookimpl
from puzzlekit.formats import Board, Legend, checked_cells, read_board, read_cells, read_lines, write_board

CELLS = Legend({"Q": 1, "♛": 1, "♕": 1, "1": 1}, blanks=".-0", expected="Q for a queen, or . for an empty square")
PLACES = re.compile(r"(?i)(?:r[0-9]+c[0-9]+[\s,;]*)+")


@dataclass(frozen=True)
class Queens(Puzzle):
    """Put a queen in every row, so that no two share a column or a diagonal."""

    n: int = 8
    givens: tuple[tuple[int, int], ...] = ()
    """The row and the column of each queen that is already placed."""

    known_as = ("N-Queens",)
    rules_ignore_givens = True
    bands = (0.25, 2)

    def __post_init__(self) -> None:
        placed = checked_cells(self.givens, (self.n, self.n), "queen")
        for queen, other in pairwise(placed):
            if queen.row == other.row:
                raise InputError(f"row {queen.row + 1} has two queens; take one away")
        object.__setattr__(self, "givens", tuple((row, col) for row, col in placed))

    def declare(self, model: Model) -> None:
        columns = model.answer("columns", self.n, range(self.n), given=self.givens)
        rows = np.arange(self.n)
        model.rule("no two queens share a column", all_different(columns))
        model.rule("no two queens share a diagonal that rises to the right", all_different(columns + rows))
        model.rule("no two queens share a diagonal that falls to the right", all_different(columns - rows))

    @classmethod
    def read(cls, text: str) -> Self:
        board = read_board(text, CELLS, square=True)
        return cls(board.shape[0], tuple(_queens(board).items()))

    def write(self) -> str:
        return write_board(Board.sparse((self.n, self.n), [(at, 1) for at in self.givens]), CELLS)

    def read_answer(self, text: str) -> Mapping[str, Any]:
        lines = [line for _, line in read_lines(text)]
        if len(lines) == 1 and PLACES.fullmatch(lines[0]):
            queens = _queens(Board.sparse((self.n,) * 2, ((cell, 1) for cell in read_cells(text, (self.n,) * 2))))
        elif columns := _columns(lines, self.n):
            return {"columns": columns}
        else:
            drawn = re.sub(r"(?s)(?<=┛).*|[][{}!×·]", lambda mark: "." if mark[0] in ("×", "·") else " ", text)
            queens = _queens(read_board(drawn if "┛" in text else text, CELLS, shape=(self.n, self.n)))
        return {"columns": [queens.get(row) for row in range(self.n)]}

    def draw(self, answer: Answer) -> Scene:
        return Scene(self.n, self.n).queens(answer)

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return f"the queen of row {index[0] + 1}"

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        *most, last = (str(column + 1) for column in values)
        return f"{{}} [is|are] {'not ' * negated}in column {', '.join(most)}{' or ' * bool(most)}{last}"


def _columns(lines: list[str], n: int) -> list[int | None] | None:
    """The column of each row's queen, if that is what is listed. Columns count from 1, unless one is 0.

    A list in brackets counts from 0 as the JSON does, unless it has an n.
    """
    listed = " ".join(lines)
    words = re.findall(r"[^\s,;\[\]()]+", listed)
    words = list(words[0]) if len(words) == 1 and 1 < n < 10 else words
    if len(words) != n or not all(re.fullmatch(r"[0-9]{1,3}|[.?_-]|null|None", word) for word in words):
        return None
    numbers = [int(word) if word.isdigit() else None for word in words]
    first = 0 if 0 in numbers or (listed.startswith("[") and n not in numbers) else 1
    if any(number is not None and number - first >= n for number in numbers):
        raise InputError(f"columns run from 1 to {n}, or from 0 to {n - 1}; write . for a row with no queen yet")
    return [None if number is None else number - first for number in numbers]


def _queens(board: Board[int]) -> dict[int, int]:
    columns: dict[int, int] = {}
    for cell, _ in board.items():
        if columns.setdefault(cell.row, cell.col) != cell.col:
            raise board.error(cell, f"row {cell.row + 1} already has a queen; take one away")
    return columns


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Queens]
