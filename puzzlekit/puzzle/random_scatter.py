"""Random cells that never share a side and leave the rest of the board in one piece."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from puzzlekit.model.places import Cell

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance
    from puzzlekit.puzzle.grid import Grid


def random_scatter(grid: "Grid", chance: "Chance", first: Iterable[Cell] = ()) -> list[Cell]:
    """Such cells cut the rest in two just when, corner to corner and through the rim, they close a ring."""
    rim = Cell(-1, -1)
    chains = {rim: {rim}}
    for cell in (*first, *chance.shuffled(grid)):
        if cell in chains or any(to in chains for to in grid.beside(cell)):
            continue
        corners = [Cell(cell.row + down, cell.col + right) for down in (-1, 1) for right in (-1, 1)]
        met = [chains[to] for to in {to if to in grid else rim for to in corners} if to in chains]
        if len(set(map(id, met))) == len(met):
            longest, *others = sorted([*met, {cell}], key=len, reverse=True)
            longest.update(*others)
            chains |= dict.fromkeys({cell}.union(*others), longest)
    return sorted(chains.keys() - {rim})
