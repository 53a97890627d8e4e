"""The shapes that a sudoku's boxes may have."""

from math import isqrt

from puzzlekit import InputError


def usual_height(n: int) -> int:
    """That of boxes that are square, or else wider than tall. It is 1 if no boxes tile the board."""
    return max(height for height in range(1, isqrt(n) + 1) if n % height == 0)


def checked_height(height: int | None, n: int) -> int | None:
    """None for the usual one."""
    if (usual := usual_height(n)) == 1:
        raise InputError(f"no boxes tile a board of {n}×{n}; a sudoku of this size needs jigsaw regions")
    if height is not None and (not 1 < height < n or n % height):
        raise InputError(f"boxes cannot be {height} tall on a board of {n}×{n}; try {usual}")
    return None if height == usual else height
