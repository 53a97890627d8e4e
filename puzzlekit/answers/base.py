"""What every kind of answer provides."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlekit.fields.base import Values
from puzzlekit.fields.cells import InCells
from puzzlekit.model.blocks import Flags
from puzzlekit.model.model import Givens, Model
from puzzlekit.model.places import Cell
from puzzlekit.puzzle import marks
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.scene import Scene

Outside = InCells[Any] | Sequence[InCells[Any]]


class AnswerKind:
    """The value of a plugin's `answer`. Its methods are private, since the core alone calls them."""

    _arrays: tuple[str, ...]
    _grid: marks.Grid = "lines"
    """How the empty board is drawn."""
    _numbers: range | None = range(0)
    """The values that a given may have. None is 1 to the size of the board."""
    _given_as: Mapping[str, int] = {}
    """The characters that givens are typed as, if they are not numbers."""

    def __init__(self, outside: Outside = ()) -> None:
        self._outside = [outside] if isinstance(outside, InCells) else outside

    def _closed(self, grid: Grid, values: Values) -> Flags:
        """The cells that take no answer."""
        return grid.mask([cell for field in self._outside for cell, _ in field._pairs(values[field._name])])

    def _at(self, cell: Cell, grid: Grid) -> list[tuple[str, Cell]]:
        """The variables that are 0 if a cell takes no answer, each as its array and its index."""
        return [("cells", cell)]

    def _declare(self, model: Model, grid: Grid, values: Values, givens: Givens | None) -> Any:
        """Add its arrays to the model, and return what the plugin's `rules` is given for them."""
        raise NotImplementedError

    def _draw(self, scene: Scene, answer: marks.Answer) -> None:
        raise NotImplementedError

    def _place(self, array: str, index: tuple[int, ...], grid: Grid) -> str | None:
        return None

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str | None:
        return None
