"""Random ways to divide a board into compact areas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlekit.model.blocks import Ints
from puzzlekit.model.places import Cell

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance
    from puzzlekit.puzzle.grid import Grid

Area = list[Cell]
HUGGING = 3
"""How much likelier an area is to take a cell for each further side at which it touches it."""


def cages(grid: "Grid", chance: "Chance", sizes: Sequence[int], distinct: Ints | None, cells: Area) -> list[Area]:
    free, beside = dict.fromkeys(chance.shuffled(cells)), {cell: grid.beside(cell) for cell in cells}
    owner: dict[Cell, Area] = {}
    areas: list[Area] = []

    def fits(cell: Cell, area: Area) -> bool:
        return distinct is None or all(distinct[cell] != distinct[other] for other in area)

    while free:
        # The cell with the least room goes first, so that few are left stranded.
        area = [min(free, key=lambda cell: sum(other in free for other in beside[cell]))]
        size = chance.pick(sizes)
        del free[area[0]]
        while len(area) < size and (edge := [to for at in area for to in beside[at] if to in free and fits(to, area)]):
            area.append(chance.pick(edge, [HUGGING ** edge.count(cell) for cell in edge]))
            del free[area[-1]]
        if len(area) == 1 < size:
            hosts = [owner[to] for to in beside[area[0]] if to in owner and fits(area[0], owner[to])]
            if hosts and len(host := min(hosts, key=len)) < max(sizes):
                host += area
                owner[area[0]] = host
                continue
        areas.append(area)
        owner |= dict.fromkeys(area, area)
    return areas


def regions(grid: "Grid", chance: "Chance", seeds: Sequence[Sequence[tuple[int, int]]]) -> list[Area]:
    areas, beside = [[Cell(*cell) for cell in seed] for seed in seeds], {cell: grid.beside(cell) for cell in grid}
    free, growing = set(grid).difference(*areas), list(areas)
    while growing:
        area = chance.pick(growing)
        if edge := [to for at in area for to in beside[at] if to in free]:
            area.append(chance.pick(edge, [HUGGING ** edge.count(cell) for cell in edge]))
            free.remove(area[-1])
        else:
            growing.remove(area)
    return areas
