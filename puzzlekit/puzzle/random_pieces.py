"""Random pieces of any shape, and random ways to cover some cells with them."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.zones import Zone

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance
    from puzzlekit.puzzle.grid import Grid

PieceAt = Callable[[Cell, set[Cell]], list[Cell] | None]

TRIES_A_CELL = 30
GAP = 4
"""A piece that is rubbed out lies beside one of so many free cells."""


def piece(chance: "Chance", grid: "Grid", zone: Zone, size: int) -> list[Cell]:
    taken, edge = list[Cell](), list[Cell]()
    for step in range(max(size, len(zone.seeds))):
        if step < len(zone.seeds):
            cell = Cell(*zone.seeds[step])
        elif options := [cell for cell in edge if cell not in taken and zone.takes(cell)]:
            cell = chance.pick(options)
        else:
            break
        taken += [Cell(*each) for each in dict.fromkeys(zone.takes(cell)) if each not in taken]
        edge += grid.beside(cell)
    return taken


def tiled(chance: "Chance", grid: "Grid", cells: Iterable[Cell], pieces: int | PieceAt) -> list[list[Cell]]:
    """Each piece starts at the first free cell. Where none fits, a piece beside the free cells there is rubbed out."""
    free, laid = set(cells), dict[Cell, list[Cell]]()
    piece_at = _of_size(chance, grid, pieces) if isinstance(pieces, int) else pieces
    for _ in range(TRIES_A_CELL * len(free)):
        if not free:
            return [each for cell, each in laid.items() if cell == each[0]]
        if found := piece_at(first := min(free), free):
            free.difference_update(found)
            laid |= dict.fromkeys(found, found)
            continue
        gap = piece(chance, grid, Zone.within(free, [first]), GAP)
        if near := [to for at in gap for to in grid.beside(at) if to in laid]:
            free.update(lifted := laid[chance.pick(near)])
            for cell in lifted:
                del laid[cell]
    return []


def _of_size(chance: "Chance", grid: "Grid", size: int) -> PieceAt:
    def piece_at(cell: Cell, free: set[Cell]) -> list[Cell] | None:
        """A few tries at one that cuts off no cells which could not be covered."""
        for _ in range(size):
            grown = piece(chance, grid, Zone.within(free, [cell]), size)
            if len(grown) == size and not any(len(left) % size for left in grid.pieces(free.difference(grown))):
                return grown
        return None

    return piece_at
