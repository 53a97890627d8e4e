"""Random islands, each built at the end of a bridge from one that is there already."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid
from puzzlekit_plugins.lines.hashi.bridge_graph import BridgeGraph, water

Counts = NDArray[Any]
"""The bridges that leave each cell: in layer 0 to the right, in layer 1 downwards."""

TRIES = 6  # at a new island, for each cell of the board
LENGTHS = (2, 2, 2, 2, 3, 3, 4, 5)
LOOPS = {"easy": 0.8, "medium": 0.6, "hard": 0.7}
"""The odds of a bridge that is not needed to join the islands."""
FULL = {"easy": 0.75, "medium": 0.3, "hard": 0.2}
"""The odds that a pair of islands has all the bridges that it may, which leaves a player less choice."""


def archipelago(chance: Chance, grid: Grid, most: int, difficulty: str) -> tuple[BridgeGraph, Counts] | None:
    """None unless the islands reach all four sides of the board."""
    islands, counts = [chance.pick(list(grid))], np.zeros((2, *grid.shape), int)
    taken, shores = set[tuple[int, int]](islands), set(grid.beside(islands[0]))

    def join(one: Cell, other: Cell) -> None:
        full = most == 1 or chance.fraction() < FULL[difficulty]
        counts[int(one.col == other.col), *min(one, other)] = most if full else chance.pick(range(1, most))
        taken.update(water((one, other)))

    for _ in range(TRIES * grid.rows * grid.cols):
        start, length = chance.pick(islands), chance.pick(LENGTHS)
        down, right = chance.pick([(0, 1), (0, -1), (1, 0), (-1, 0)])
        end = Cell(start.row + length * down, start.col + length * right)
        clear = end in grid and end not in taken and taken.isdisjoint(water((start, end)))
        if clear and end not in shores:
            join(start, end)
            islands.append(end)
            taken.add(end)
            shores.update(grid.beside(end))

    graph = BridgeGraph(grid, islands)
    for span in chance.shuffled(graph.spans):
        if taken.isdisjoint(water(span)) and chance.fraction() < LOOPS[difficulty]:
            join(*span)
    reach = np.ptp(islands, axis=0) + 1
    return (graph, counts) if len(islands) > 1 and tuple(reach) == grid.shape else None


def rebuilt(chance: Chance, counts: Counts, rival: Counts, most: int) -> Counts | None:
    """Add a bridge between two islands that are joined already, as near as can be to where the rival differs."""
    doubtful = chance.pick(np.argwhere(counts != rival).tolist())
    spans = chance.shuffled(np.argwhere((counts > 0) & (counts < most)).tolist())
    if not spans:
        return None
    counts = counts.copy()
    counts[*min(spans, key=lambda span: np.abs(np.subtract(span, doubtful)).sum())] += 1
    return counts
