"""Read a player's answer by its kinds: typed by hand, or as `run` and `hint` print it.

A blank is undecided, unless the answer looks finished. Each function says when it does.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.answers.base import AnswerKind
from puzzlekit.answers.borders import Borders
from puzzlekit.answers.cells import InEachCell, Letters, Numbers, Symbols
from puzzlekit.answers.drawn_lines import ACROSS, BLANK, DOWN, Lattice, decided, is_drawing, line_ends
from puzzlekit.answers.lines import Edges, Paths
from puzzlekit.cleaning.lines import setting
from puzzlekit.errors import InputError
from puzzlekit.fields.base import LETTERS, UNKNOWN, Values
from puzzlekit.fields.cells import Clues
from puzzlekit.formats import Legend, read_board
from puzzlekit.formats.regions import read_regions_with_gaps
from puzzlekit.formats.terminal_board import framed_cells
from puzzlekit.model.blocks import Flags
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.looks import EDGE_CHARACTERS, PATH_CHARACTERS

Arrays = dict[str, Any]
Squares = list[list[str]]

_INSIDE = Legend({"#": 1, "█": 1, "■": 1}, numbers=range(2))
_DOT = -2
_LETTERS = Legend(
    LETTERS | dict.fromkeys("-x×", 0) | {".": _DOT},
    numbers=range(len(LETTERS) + 1),
    blanks="?_",
    expected="a letter, - for an empty cell or ? for undecided",
)
_NUMBERS = Legend(
    dict.fromkeys("-x×", 0) | {".": _DOT},
    numbers=range(limits.NUMBERED_ROOM + 1),
    blanks="?_",
    expected="a number, - for an empty cell or ? for undecided",
)
_TYPED_AS = {"╱": "/", "╲": "\\", "●": "b", "○": "w"}
_HINTED = re.compile(r"(?m)┃[^\n]*[\[{].*┃")


def read_answer(
    kinds: Sequence[AnswerKind], text: str, grid: Grid, values: Values, unfinished: bool
) -> Mapping[str, Any] | None:
    """None leaves it to the core, which reads a typed board of numbers or of marks."""
    lines = next((kind for kind in kinds if not isinstance(kind, InEachCell)), None)
    cells = next((kind for kind in kinds if isinstance(kind, InEachCell)), None)
    arrays: Arrays = {}
    if isinstance(lines, Edges):
        arrays, squares, finished = _edges(text, grid)
    elif isinstance(lines, Paths):
        arrays, squares, finished = _paths(text, grid, values)
    elif isinstance(lines, Borders):
        arrays, squares, finished = _borders(text, grid, lines._closed(grid, values), unfinished)
    elif cells is None or not cells._characters:
        return None
    elif squares := _printed_squares(text, grid):
        finished = not (unfinished or _HINTED.search(text) or any("×" in "".join(row) for row in squares))
    elif isinstance(cells, Letters | Numbers):
        return _typed_or_empty(_LETTERS if isinstance(cells, Letters) else _NUMBERS, text, grid, unfinished)
    else:
        return _typed_symbols(cells, text, grid, values) if isinstance(cells, Symbols) else None
    if cells and squares:
        arrays["cells"] = _in_squares(cells, squares, grid, values, finished)
    return {name: np.asarray(array).tolist() if np.size(array) else None for name, array in arrays.items()}


def _printed_squares(text: str, grid: Grid) -> Squares:
    """What each cell shows, if the text is a printed board. Clues on the frame leave only the grid lines to go by."""
    if shown := framed_cells(text, grid.shape):
        return [shown[start : start + grid.cols] for start in range(0, len(shown), grid.cols)]
    return lattice.squares() if (lattice := Lattice.printed(text, grid.shape)) else []


def _edges(text: str, grid: Grid) -> tuple[Arrays, Squares, bool]:
    """Lines between dots, finished if they have no loose end; or a board on which the inside of a loop is shaded."""
    if not is_drawing(text):
        inside = np.pad(read_board(text, _INSIDE, shape=grid.shape).array(), 1)
        outline = {"horizontal": inside[1:, 1:-1] ^ inside[:-1, 1:-1], "vertical": inside[1:-1, 1:] ^ inside[1:-1, :-1]}
        return outline, [], True
    lattice = Lattice.typed(text, (grid.rows + 1, grid.cols + 1))
    across, down = lattice.across(ACROSS), lattice.down(DOWN)
    ends = line_ends(across, down)
    finished = bool(ends.any() and not (ends == 1).any())
    return {"horizontal": decided(across, finished), "vertical": decided(down, finished)}, lattice.squares(), finished


def _paths(text: str, grid: Grid, values: Values) -> tuple[Arrays, Squares, bool]:
    """Lines between cells, finished if they have no loose end, or if they end at every number and nowhere else."""
    if lattice := Lattice.printed(text, grid.shape):
        over_rows, over_cols = PATH_CHARACTERS
        across, down = lattice.down(over_rows, others=True)[:, 1:-1], lattice.across(over_cols, others=True)[1:-1]
        squares = lattice.squares()
    else:
        lattice = Lattice.typed(text, grid.shape)
        across, down, squares = lattice.across(ACROSS), lattice.down(DOWN), lattice.dots()
    ends = line_ends(across, down)
    clues = [clue for value in values.values() if isinstance(value, Clues) for clue in value]
    numbered = grid.mask([cell for cell, shown in clues if isinstance(shown, int) or shown == UNKNOWN])
    finished = bool(ends.any() and (not (ends == 1).any() or ((ends == 1) == numbered).all()))
    return {"horizontal": decided(across, finished), "vertical": decided(down, finished)}, squares, finished


def _borders(text: str, grid: Grid, holes: Flags, unfinished: bool) -> tuple[Arrays, Squares, bool]:
    """Lines between corners, finished for `check` if none has a loose end; or a board with a letter for each piece."""
    if lattice := Lattice.printed(text, grid.shape):
        across, down = lattice.across(EDGE_CHARACTERS[0], others=True), lattice.down(EDGE_CHARACTERS[1], others=True)
    elif is_drawing(text):
        lattice = Lattice.typed(text, (grid.rows + 1, grid.cols + 1))
        across, down = lattice.across(ACROSS), lattice.down(DOWN)
    else:
        labels = np.array(read_regions_with_gaps(text, False, grid.shape, gaps=bool(holes.any())))
        for row, col in np.argwhere((labels < 0) & ~holes)[:1].tolist():
            raise InputError(f"{Cell(row, col)} is no hole, so it needs the letter of its piece")
        pieces = {"right": labels[:, :-1] != labels[:, 1:], "below": labels[:-1] != labels[1:]}
        return {name: parted.astype(int) for name, parted in pieces.items()}, [], True
    across[1:-1][holes[:-1] | holes[1:]] = down[:, 1:-1][holes[:, :-1] | holes[:, 1:]] = 1
    loose = (line_ends(across, down)[1:-1, 1:-1] == 1).any()
    unfinished = unfinished or "[━]" in text or "[┃]" in text  # a hint may close a piece, and so leave no loose end
    finished = not (unfinished or loose or (across[1:-1] == 0).any() or (down[:, 1:-1] == 0).any())
    arrays = {"right": decided(down[:, 1:-1], finished), "below": decided(across[1:-1], finished)}
    return arrays, lattice.squares(), finished


def _in_squares(kind: InEachCell, squares: Squares, grid: Grid, values: Values, finished: bool) -> Any:
    """What is drawn in each cell. A clue that stands there says nothing of the answer."""
    characters = kind._characters

    def value(square: str) -> int:
        if (isinstance(kind, Numbers) or not characters) and (digits := re.findall("[0-9]{1,9}", square)):
            return int(digits[0])
        square = square.replace("#", "█").replace("x", "×")
        return next((number for character, number in characters.items() if character in square), BLANK)

    marks = np.array([list(map(value, row)) for row in squares])
    marks[kind._closed(grid, values)] = 0
    has_begun = (marks > 0).sum() > len(preset := kind._preset(values))
    for cell, number in preset:  # a hint's brackets may hide it
        marks[cell] = number
    return decided(marks, finished and characters.get("×") == 0 and bool(has_begun))


def _typed_symbols(kind: Symbols, text: str, grid: Grid, values: Values) -> Arrays | None:
    """A board of the symbols' characters or of their values, with a dot for undecided."""
    if isinstance(kind._looks, str):
        return None
    symbols = kind._characters | {_TYPED_AS.get(each, each): value for each, value in kind._characters.items()}
    legend = Legend(symbols | {"#": BLANK}, numbers=range(len(kind._looks)), blanks=".?_")
    board, closed = read_board(text, legend, shape=grid.shape), kind._closed(grid, values)
    for cell, value in board.items():
        if value == BLANK and not closed[cell]:
            raise InputError(f"{cell} takes an answer, so it cannot be #; write . for undecided")
    return {"cells": decided(np.where(closed, 0, board.array(BLANK)), False).tolist()}


def _typed_or_empty(legend: Legend[int], text: str, grid: Grid, unfinished: bool) -> Arrays:
    """Letters or numbers, perhaps still in their margin. For `check` a dot is empty, unless another sign says that."""
    text = "\n".join("" if setting(line) else line for line in text.splitlines())
    try:
        marks = read_board(text, legend, shape=grid.shape).array(BLANK)
    except InputError as error:
        try:
            marks = read_board(text, legend, shape=(grid.rows + 2, grid.cols + 2)).array(BLANK)[1:-1, 1:-1]
        except InputError:
            raise error from None
    dot = BLANK if (marks == 0).any() or (unfinished and not (marks == BLANK).any()) else 0
    return {"cells": decided(np.where(marks == _DOT, dot, marks), False).tolist()}
