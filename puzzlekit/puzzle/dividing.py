"""Random ways to divide a board into compact areas."""

from collections import Counter
from collections.abc import Sequence
from itertools import product, takewhile
from typing import TYPE_CHECKING

from puzzlekit.model.blocks import Ints
from puzzlekit.model.places import Cell

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance
    from puzzlekit.puzzle.grid import Grid

Area = list[Cell]
HUGGING = 3
"""How much likelier an area is to take a cell for each further side at which it touches it."""
LAST_RESORT, RECTANGLE_TRIES = 0.001, 8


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


def rectangles(chance: "Chance", areas: Sequence[int], cells: Area, crossing: bool) -> list[Area]:
    """Each starts at the first free cell. One that strands a cell, or has an area not listed, is a last resort.

    Without `crossing`, no corner is shared by three, since the cell that is left there would start a fourth.
    """
    free, found, odds, largest = set(cells), [], Counter(areas), max(areas)
    meeting = Counter[tuple[int, int]]()

    def is_stranded(cell: Cell, taken: Area) -> bool:
        sides = (Cell(cell.row + down, cell.col + right) for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0)))
        return cell in free and not any(side in free and side not in taken for side in sides)

    for top, left in filter(free.__contains__, cells):
        options, widest = {}, largest
        for height in range(1, largest + 1):
            row = ((top + height - 1, left + right) for right in range(min(widest, largest // height)))
            widest = len(list(takewhile(free.__contains__, row)))
            for width in range(1, widest + 1):
                slenderness = max(height / width, width / height)
                if crossing or all(meeting[at] < 2 for at in product((top, top + height), (left, left + width))):
                    options[height, width] = (odds[height * width] or LAST_RESORT) / slenderness
        if not options:
            return rectangles(chance, areas, cells, crossing)
        for _ in range(RECTANGLE_TRIES):
            height, width = chance.pick(list(options), options.values())
            area = [Cell(top + down, left + right) for down in range(height) for right in range(width)]
            rim = {Cell(row + down, col + right) for row, col in area for down, right in ((0, -1), (0, 1), (1, 0))}
            if not any(is_stranded(cell, area) for cell in rim.difference(area)):
                break
        free.difference_update(area)
        found.append(area)
        meeting.update(product((top, top + height), (left, left + width)))
    return found
