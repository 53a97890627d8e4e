"""Random pictures of rounded shapes, made by blurring noise and shading its darker part."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Chance, Grid

Picture = NDArray[Any]

SHADED = {"easy": 0.64, "medium": 0.56, "hard": 0.48}
"""The less is shaded, the more room each run has."""
SIDE_A_BLUR = {"easy": 5, "medium": 7, "hard": 10}
"""Each blur makes the shapes larger, and so their runs fewer and longer."""
MOST_BLURS = 12
"""Tones are whole numbers, so that no rounding can differ between machines, and more blurs would overflow them."""


def picture(chance: Chance, grid: Grid, difficulty: str) -> Picture | None:
    """None if it leaves a line empty, unless the lines are so short that this can hardly be helped."""
    blurs = min(max(round(min(grid.shape) / SIDE_A_BLUR[difficulty]), 1), MOST_BLURS)
    noise = Grid(grid.rows + 2 * blurs, grid.cols + 2 * blurs)
    tones = np.array([chance.pick(range(1000)) for _ in noise], np.int64).reshape(noise.shape)
    for _ in range(2 * blurs):
        tones = (tones[:-2] + 2 * tones[1:-1] + tones[2:]).T
    shaded: Picture = tones >= np.sort(tones, axis=None)[int(tones.size * (1 - SHADED[difficulty]))]
    return shaded if min(grid.shape) < 5 or (shaded.any(axis=0).all() and shaded.any(axis=1).all()) else None


def retouched(chance: Chance, shaded: Picture, rival: Picture) -> Picture | None:
    """Change one cell, as near as can be to where the rival differs. Only corners go, so that no specks form."""
    grid, shaded = Grid(*shaded.shape), shaded.astype(bool)
    row, col = chance.pick(np.argwhere(shaded != rival).tolist())
    for cell in sorted(chance.shuffled(grid), key=lambda cell: abs(cell.row - row) + abs(cell.col - col)):
        unlike = [shaded[to] != shaded[cell] for to in grid.beside(cell)]
        if 2 * sum(unlike) >= len(unlike):
            shaded[cell] ^= True
            return shaded
    return None
