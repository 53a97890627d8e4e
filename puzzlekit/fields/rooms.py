"""The fields of a board that is divided into rooms: the rooms, their numbers, and borders that end inside one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from puzzlekit.blocks.rooms import RoomLayout
from puzzlekit.errors import InputError
from puzzlekit.fields.base import Field, Values
from puzzlekit.fields.cells import Cells, Clues, Numbers
from puzzlekit.fields.lines import Pair, Pairs
from puzzlekit.formats import checked_regions
from puzzlekit.formats.board import Shape
from puzzlekit.formats.regions import Labels, read_regions_with_gaps, with_gaps, write_regions_with_gaps
from puzzlekit.model.places import Cell, CellPairs
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.scene import Scene


class Rooms(Field[RoomLayout]):
    """Rooms that cover the board, as a row of labels for each row. They are numbered from 0 in order of first cell.

    With `optional`, a puzzle may have none. The cells of `outside`, such as holes, are in no room and have the label
    -1. A cell that is given that label, or is typed as `.` or `#`, is added to them. A new puzzle has rooms whose sizes
    are picked from `sizes`, as far as that can be kept to.
    """

    _stored = Labels
    _shows_shape = True
    _noun = "region"

    def __init__(self, *, optional: bool = False, outside: Cells | None = None, sizes: Sequence[int] = ()) -> None:
        self._optional, self._outside, self._sizes = optional, outside, sorted(sizes)
        self._is_needed = not optional

    def _checked(self, value: Any, shape: Shape, values: Values) -> RoomLayout:
        if self._optional and not len(value):
            return RoomLayout()
        labels = value.tolist() if isinstance(value, np.ndarray) else value
        if self._outside is None:
            return RoomLayout(checked_regions(labels, shape))
        gaps = set(values[self._outside._name])
        gaps |= {Cell(row, col) for row, line in enumerate(labels) for col, label in enumerate(line) if label == -1}
        # For the check, each gap is a region of its own, so that it cannot hold the parts of a room together.
        named = [
            [f"{row},{col}" if (row, col) in gaps else label for col, label in enumerate(line)]
            for row, line in enumerate(labels)
        ]
        return RoomLayout(with_gaps(checked_regions(named, shape), gaps))

    def _implied(self, values: Values, shape: Shape) -> dict[str, Any]:
        if self._outside is None or not values[self._name]:
            return {}
        return {self._outside._name: tuple(Grid(*shape)._listed(values[self._name]._labels < 0))}

    def _draw(self, scene: Scene, values: Values) -> None:
        if values[self._name]:
            scene.regions(values[self._name])

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        labels = read_regions_with_gaps(parts[self._name], square, shape, gaps=self._outside is not None)
        return (len(labels), len(labels[0])), labels

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        return {self._name: write_regions_with_gaps(values[self._name])}

    def _labels(self, values: Values, shape: Shape) -> Labels:
        """The labels that a link draws borders between."""
        labels: Labels = values[self._name]
        return labels

    def _from_labels(self, labels: Labels, shape: Shape) -> Any:
        return labels


class LooseBorders(Pairs):
    """Borders that end inside one of the `rooms`, as a link may have. The layout counts them among its borders."""

    _droppable = False

    def __init__(self, rooms: Rooms) -> None:
        super().__init__("border")
        self._rooms = rooms

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[Pair, ...]:
        labels, pairs = values[self._rooms._name]._labels, super()._checked(value, shape, values)
        return CellPairs((one, two) for one, two in pairs if labels[one] == labels[two] >= 0)

    def _implied(self, values: Values, shape: Shape) -> dict[str, Any]:
        return {self._rooms._name: RoomLayout(values[self._rooms._name], values[self._name])}

    def _choices(self, shape: Shape) -> list[Any]:
        return []


class RoomNumbers(Numbers):
    """A number for some of the `rooms`. It may be typed in any cell of its room, and is kept in the first."""

    def __init__(self, rooms: Rooms, numbers: range | None = None) -> None:
        super().__init__(numbers, blanks=".-_0?")  # on a room, a question mark says nothing
        self._rooms = rooms

    def _checked(self, value: Any, shape: Shape, values: Values) -> Clues[int]:
        labels, firsts = values[self._rooms._name], self._first_cells(values, shape)
        moved: dict[Cell, int] = {}
        for (row, col), number in super()._checked(value, shape, values):
            if labels[row][col] < 0:
                raise InputError(f"the number at {Cell(row, col)} is in no room")
            if (first := firsts[labels[row][col]]) in moved:
                raise InputError(f"the room at {first} has two numbers")
            moved[first] = number
        return Clues(sorted(moved.items()))

    def _draw(self, scene: Scene, values: Values) -> None:
        scene.corners(values[self._name])

    def _first_cells(self, values: Values, shape: Shape) -> list[Cell]:
        labels, firsts = np.unique(values[self._rooms._name], return_index=True)
        return [Cell(*divmod(first, shape[1])) for first in firsts[labels >= 0].tolist()]

    def _slot_count(self, shape: Shape, values: Values) -> int:
        return len(self._first_cells(values, shape))

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        return list(map(dict(values[self._name]).get, self._first_cells(values, shape)))

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        numbered = zip(self._first_cells(values, shape), slots, strict=True)
        return {self._name: [(cell, number) for cell, number in numbered if number is not None]}
