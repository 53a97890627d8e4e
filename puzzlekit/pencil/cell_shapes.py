"""Give a `PencilPuzzle` the grid for the shape of its cells, and refuse the declarations that do not suit it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from puzzlekit import fields
from puzzlekit.answers.cells import InEachCell
from puzzlekit.errors import ModelError, nearest
from puzzlekit.fields.base import Field
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.hexagon_grid import HexagonGrid

if TYPE_CHECKING:
    from puzzlekit.pencil.puzzle import PencilPuzzle

_GRIDS = {"square": Grid, "hexagon": HexagonGrid}
_ON_HEXAGONS = ("Numbers", "Givens", "Digits", "NumberGrid", "Symbols", "Cells", "Pairs", "Setting")


def settle(cls: type[PencilPuzzle], own: Mapping[str, Field[Any]]) -> None:
    name, shape = cls.__name__, cls.cell_shape
    if shape not in _GRIDS:
        raise ModelError(f"{name}.cell_shape cannot be {shape!r}; {nearest(str(shape), _GRIDS)}")
    if cls._grid_type is not _GRIDS[shape] and cls._typed_fields.keys() - own.keys():
        raise ModelError(f"{name} cannot change the cell_shape of the puzzle that it extends; start from PencilPuzzle")
    cls._grid_type = _GRIDS[shape]
    for field in own.values():
        field._grid_type = cls._grid_type
    if shape == "square":
        return
    if cls.symmetric:
        raise ModelError(f"{name}.symmetric is for square cells; leave it out")
    for field in own.values():
        if type(field).__name__ not in _ON_HEXAGONS:
            raise ModelError(f"{name}.{field._name} is for square cells; hexagons take {', '.join(_ON_HEXAGONS)}")
        if isinstance(field, fields.Pairs) and field._look == "border":
            raise ModelError(f'{name}.{field._name} cannot be a border between hexagons; use Pairs("bar")')
    if not all(isinstance(kind, InEachCell) for kind in cls._answer_kinds):
        raise ModelError(f"{name}.answer is for square cells; hexagons take Shading, Numbers, Letters or Symbols")
