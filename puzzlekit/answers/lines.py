"""Answers made of lines: along the edges of cells, or through their middles."""

from puzzlekit.answers.base import AnswerKind, Outside
from puzzlekit.answers.line_rules import Lines
from puzzlekit.fields.base import Values
from puzzlekit.model.model import Givens, Model
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.marks import Answer
from puzzlekit.puzzle.scene import Scene


class Edges(AnswerKind):
    """Lines between corners: `horizontal` is rows+1 by cols, and `vertical` is rows by cols+1."""

    _arrays = ("horizontal", "vertical")
    _grid = "dots"

    def __init__(self) -> None:
        super().__init__()

    def _declare(self, model: Model, grid: Grid, values: Values, givens: Givens | None) -> Lines:
        horizontal = model.answer("horizontal", (grid.rows + 1, grid.cols))
        vertical = model.answer("vertical", (grid.rows, grid.cols + 1))
        return Lines(horizontal, vertical, grid.corner_name)

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.edges(answer)

    def _place(self, array: str, index: tuple[int, ...], grid: Grid) -> str:
        cell = Cell(min(index[0], grid.rows - 1), min(index[1], grid.cols - 1))
        near, far = ("top", "bottom") if array == "horizontal" else ("left", "right")
        return f"the {near if cell == index else far} of {cell}"

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str:
        return "a line runs along {}" if bool(values[0]) != negated else "{} [has|have] no line"


class BetweenCells(AnswerKind):
    """Has a variable for each two neighbours: first rows by cols-1 of them, and then rows-1 by cols."""

    def _place(self, array: str, index: tuple[int, ...], grid: Grid) -> str:
        row, col = index
        return f"{Cell(row, col)}–{Cell(row, col + 1) if array == self._arrays[0] else Cell(row + 1, col)}"


class Paths(BetweenCells):
    """Lines between the middles of neighbouring cells. None enters a cell of the fields in `outside`."""

    _arrays = ("horizontal", "vertical")

    def __init__(self, *, outside: Outside = ()) -> None:
        super().__init__(outside)

    def _declare(self, model: Model, grid: Grid, values: Values, givens: Givens | None) -> Lines:
        free = ~self._closed(grid, values)
        horizontal = model.answer("horizontal", (grid.rows, grid.cols - 1), where=free[:, :-1] & free[:, 1:])
        vertical = model.answer("vertical", (grid.rows - 1, grid.cols), where=free[:-1] & free[1:])
        return Lines(horizontal, vertical, lambda row, col: str(Cell(row, col)), free)

    def _at(self, cell: Cell, grid: Grid) -> list[tuple[str, Cell]]:
        return [(self._arrays[to.col == cell.col], min(cell, to)) for to in grid.beside(cell)]

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.paths(answer)

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str:
        return "a line joins {}" if bool(values[0]) != negated else "no line joins {}"
