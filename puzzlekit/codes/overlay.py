"""Several fields in cells that a code writes as one board, with one slot for each cell."""

from collections.abc import Sequence
from typing import Any

from puzzlekit.fields.base import UNKNOWN, Field, Values
from puzzlekit.fields.cells import Cells, InCells, Numbers
from puzzlekit.formats.board import Shape


class Overlay(Field[Any]):
    """A number belongs to the field of numbers, and a question mark to the first field that takes one.

    A field of `Cells` takes its marks as question marks, unless an earlier field takes those: then its marks are the
    field itself. Any other value belongs to the first of the other fields.
    """

    def __init__(self, fields: Sequence[InCells[Any]]) -> None:
        self.fields = fields

    @property
    def _takes_unknown(self) -> bool:
        return any(_takes(field, UNKNOWN) for field in self.fields)

    def _slot_count(self, shape: Shape, values: Values) -> int:
        return shape[0] * shape[1]

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        boards = [field._to_slots(values, shape) for field in self.fields]
        for at, field in enumerate(self.fields):
            mark = field if any(_takes(earlier, UNKNOWN) for earlier in self.fields[:at]) else UNKNOWN
            boards[at] = [mark if slot is True else slot for slot in boards[at]]
        return [next((slot for slot in each if slot is not None), None) for each in zip(*boards, strict=True)]

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for field in self.fields:
            own = [slot if slot is not None and _takes(field, slot) else None for slot in slots]
            found |= field._from_slots(own, shape, values)
            slots = [slot if taken is None else None for slot, taken in zip(slots, own, strict=True)]
        return found


def _takes(field: InCells[Any], value: Any) -> bool:
    if isinstance(value, Cells):
        return value is field
    if value == UNKNOWN:
        return field._takes_unknown or isinstance(field, Cells)
    return isinstance(value, int) == isinstance(field, Numbers) and not isinstance(field, Cells)
