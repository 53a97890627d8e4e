"""Propose and mend a puzzle that divides the board, by its plugin's way to `refill` cells with pieces and clues."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit.formats.regions import regions_within
from puzzlekit.model.blocks import Ints
from puzzlekit.model.places import Cell
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.grid import Grid

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

PIECES = (1, 2, 2, 3, 4)
"""How many pieces are laid afresh in one change."""
TRIES = 8


def refills(kind: type[Puzzle]) -> bool:
    return issubclass(kind, PencilPuzzle) and kind.refill is not PencilPuzzle.refill


def proposed(kind: Any, grid: Grid, settings: Mapping[str, Any], chance: "Chance") -> object:
    return kind._of_shape(grid.shape, settings).refill(chance, list(grid))


def mended(puzzle: Any, solution: Mapping[str, Ints], rival: Mapping[str, Ints], chance: "Chance") -> object:
    holes = puzzle._answer_kinds[0]._closed(puzzle.grid, vars(puzzle))
    for _ in range(TRIES):
        pieces = [piece for piece in pieces_in_doubt(chance, solution, rival) if not holes[piece[0]]]
        del pieces[chance.pick(PIECES) :]
        if (changed := puzzle.refill(chance, sorted(cell for piece in pieces for cell in piece))) not in (None, puzzle):
            return changed
    return None


def pieces_in_doubt(
    chance: "Chance", solution: Mapping[str, Ints], rival: Mapping[str, Ints]
) -> list[tuple[Cell, ...]]:
    labels = regions_within(solution["right"] > 0, solution["below"] > 0)
    grid = Grid(len(labels), len(labels[0]))
    differs = np.concatenate([(solution[name] != rival[name]).ravel() for name in ("right", "below")])
    sides = chance.shuffled(grid.pairs()[chance.pick(np.flatnonzero(differs).tolist())])
    pieces = grid.regions(labels)
    nearest = dict.fromkeys(labels[row][col] for row, col in sides + chance.nearest_first(grid, sides[0]))
    return [pieces[label] for label in nearest]
