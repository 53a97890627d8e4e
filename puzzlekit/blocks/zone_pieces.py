"""The placements for some zones. Their pieces are listed if they are few, and otherwise the solver grows them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.blocks.part_graph import Part, PartGraph
from puzzlekit.blocks.placed import Growth, Placed, check_room
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.zones import Zone

Pieces = dict[tuple[int, Part], None]
"""The owner and the cells of each piece, in order and without repeats."""

FEW, WIDEST_OF_FEW = 3000, 300
"""Every piece is listed if there are no more than so many, and no zone has more connected sets of one size."""
WIDEST, WIDEST_IF_CHEAP = 40, 2
"""Otherwise a zone is listed only if it has no more connected sets of one size than this."""
ROOMY = 9
"""Sizes that are known for some cells shorten the list of a zone only if it has more parts than this. So they play no
part in the model of a tight board, whose clues the generator can then switch off one by one."""
STEPS_A_CELL = 10
"""Looking at one cell of a zone counts for so many cells of placements, since it is that much slower."""


def placed_in(grid: Grid, zones: Iterable[Zone], owners: int, small: int, sizes: Mapping[int, int]) -> Placed:
    """`sizes` has the number of cells of the piece at some flat positions."""
    beside, spaces, work = {cell: grid.beside(cell) for cell in grid}, list[_Space](), 0
    for zone in zones:
        if zone.sizes and (graph := _explored(zone, grid, beside)):
            check_room(work := work + STEPS_A_CELL * len(graph.parts))
            if graph := graph.within(zone.sizes[-1]):
                spaces.append(_Space(zone.owner, graph, zone.sizes))
    pieces, growing = _if_few(spaces), list[_Space]()
    if pieces is None:
        pieces, growing = _some_listed(spaces, small, sizes)
    parts, growth = _in_families(growing)
    rows = [*pieces, *parts]
    check_room(sum(len(cells) for _, cells in rows))
    owner = np.array([owner for owner, _ in rows], np.int64)
    cells = np.array([cell for _, cells in rows for cell in cells], np.int64)
    placement = np.arange(len(rows)).repeat([len(cells) for _, cells in rows])
    return Placed(grid, cells, placement, owner, owners, np.zeros_like(owner), [""], growth=growth)


class _Space(NamedTuple):
    """A zone that has been explored."""

    owner: int
    graph: PartGraph
    sizes: range


def _if_few(spaces: list[_Space]) -> Pieces | None:
    """All the pieces of all the zones. Hints and the generator do best with such a list."""
    pieces: Pieces = {}
    for owner, graph, sizes in spaces:
        listed, is_all = graph.listed(sizes, [0] * len(graph.parts), lambda size: WIDEST_OF_FEW)
        pieces |= dict.fromkeys((owner, cells) for cells in listed)
        if not is_all or len(pieces) > FEW:
            return None
    return pieces


def _some_listed(spaces: list[_Space], small: int, known: Mapping[int, int]) -> tuple[Pieces, list[_Space]]:
    """The pieces of the narrow zones and the small ones of the others, and what is left of those others."""
    pieces: Pieces = {}
    growing, work, zones_of = list[_Space](), 0, Counter(space.owner for space in spaces)
    for owner, graph, sizes in spaces:
        needs = graph.needs(known if len(graph.parts) > ROOMY else {})
        listed, is_all = graph.listed(sizes, needs, partial(_widest, small, graph.has_twins and zones_of[owner] > 1))
        check_room(work := work + sum(map(len, listed)) // STEPS_A_CELL)
        if not is_all:
            listed = [cells for cells in listed if len(cells) <= small * len(graph.parts[0])] if small else []
            left = range(max(small + 1, sizes.start), sizes.stop)
            rest = graph.only(not need or need in left for need in needs)
            if rest and (left := range(left.start, min(left.stop, len(rest.parts) + 1))):
                growing.append(_Space(owner, rest, left))
        pieces |= dict.fromkeys((owner, cells) for cells in listed)
    return pieces, growing


def _widest(small: int, is_costly: bool, size: int) -> float:
    """A zone is cheap to grow if it is its owner's only one, or has no twins and so shares its parts with the others.

    Where many zones with twins overlap, a winding corridor is far better listed.
    """
    return math.inf if size <= small else max(WIDEST, 2 * size**2) if is_costly else WIDEST_IF_CHEAP


def _explored(zone: Zone, grid: Grid, beside: dict[Cell, list[Cell]]) -> PartGraph | None:
    """Breadth first from the first seed, as far as the largest piece reaches. None if that misses a seed."""
    seeds = [Cell(*seed) for seed in zone.seeds]
    span = max(abs(row - seeds[0].row) + abs(col - seeds[0].col) for row, col in seeds)
    if span >= zone.sizes.stop or not (taken := zone.takes(seeds[0])):
        return None
    queue, groups, edges = [(seeds[0], 1)], [taken], list[list[int]]()
    number: dict[Cell, int] = {seeds[0]: 0}
    known = {min(taken): 0}  # a part may be met at either of its cells
    for cell, size in queue:
        edges.append(near := [])
        for other in beside[cell]:
            if other not in number and size < zone.sizes.stop - 1:
                taken = zone.takes(other)
                number[other] = known.setdefault(min(taken), len(groups)) if taken else -1
                if number[other] == len(groups):
                    groups.append(taken)
                    queue.append((other, size + 1))
            if (part := number.get(other, -1)) >= 0:
                near.append(part)
    found = [known.get(min(taken)) if (taken := zone.takes(seed)) else None for seed in seeds]
    if None in found:
        return None
    cells = [tuple(sorted({row * grid.cols + col for row, col in group})) for group in groups]
    return PartGraph(cells, edges, sorted({seed or 0 for seed in found}))


def _in_families(spaces: list[_Space]) -> tuple[list[tuple[int, Part]], Growth | None]:
    """The owner and the cells of each part, and how the parts make up the zones."""
    families: dict[tuple[int, object], dict[object, _Space]] = defaultdict(dict)
    for space in spaces:
        owner, graph, sizes = space
        key = frozenset(graph.parts), frozenset(graph.parts[seed] for seed in graph.seeds), sizes
        families[owner, key if graph.has_twins else graph.parts[0]].setdefault(key, space)
    rows, edges = list[tuple[int, Part]](), dict[tuple[int, int], None]()
    family_of, zones, members, seeds = (list[Any]() for _ in range(4))
    for family, ((owner, _), growing) in enumerate(families.items()):
        number: dict[Part, int] = {}
        for _, graph, sizes in growing.values():
            own = [number.setdefault(part, len(rows) + len(number)) for part in graph.parts]
            edges |= {(own[a], own[b]): None for a, near in enumerate(graph.beside) for b in near if own[a] < own[b]}
            members += ((len(zones), part) for part in own)
            seeds += ((len(zones), own[seed]) for seed in graph.seeds)
            zones.append((family, sizes[0], sizes[-1]))
        rows += ((owner, part) for part in number)
        family_of += [family] * len(number)
    if not rows:
        return rows, None
    pairs = np.array(list(edges), np.int64).reshape(-1, 2)
    return rows, Growth(np.array(family_of), pairs, np.array(zones), np.array(members), np.array(seeds))
