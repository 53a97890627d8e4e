"""Aim numbered arrows, each of which counts what a solution has between its cell and the edge of the board."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from puzzlekit.fields import Arrow, Clues
from puzzlekit.model.places import Cell

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

Arrays = Mapping[str, Any]
DULL = 0.1
"""The weight of an arrow that counts nothing. Any other has the weight of its number."""


def aimed(
    chance: "Chance", cells: Iterable[Cell], solution: Arrays, like: Mapping[Cell, Arrow], rival: Arrays | None
) -> Clues[Arrow]:
    true = {cell: _true(solution, cell) for cell in sorted(cells)}
    kept = {cell: arrow.direction for cell, arrow in like.items()}
    if rival and (turns := [(cell, each) for cell in true for each in true[cell] if each not in _true(rival, cell)]):
        cell, arrow = chance.pick(turns)
        kept[cell] = arrow.direction
    arrows = []
    for cell, choices in true.items():
        choices = [arrow for arrow in choices if arrow.direction == kept.get(cell)] or choices
        arrows.append((cell, chance.pick(choices, [int(number or 0) or DULL for _, number in choices])))
    return Clues(arrows)


def _true(solution: Arrays, cell: Cell) -> list[Arrow]:
    """The arrows at a cell that the solution agrees with, but for those that point straight off the board."""
    (row, col), has_cells = cell, "cells" in solution
    across = solution["cells" if has_cells else "horizontal"][row].tolist()
    down = solution["cells" if has_cells else "vertical"][:, col].tolist()
    ways: Any = {
        "left": across[:col],
        "right": across[col + has_cells :],
        "up": down[:row],
        "down": down[row + has_cells :],
    }
    return [Arrow(way, sum(ray)) for way, ray in ways.items() if ray] or [Arrow("up", 0)]
