"""Polyominoes as pictures such as "#./##": their cells, their turns and mirror images, and all those of one size."""

from collections.abc import Collection
from functools import cache

from puzzlekit.errors import ModelError
from puzzlekit.model.places import Cell

Offsets = tuple[tuple[int, int], ...]

LARGEST_LISTED = 8
"""Past this size there are too many polyominoes to place them all."""


def cells_in(picture: str) -> list[Cell]:
    cells = [Cell(y, x) for y, row in enumerate(picture.split("/")) for x, mark in enumerate(row) if mark == "#"]
    if not cells or set(picture) - set("#./"):
        raise ModelError(f'a shape is rows of # and . with / between them, as in "#./##", and not {picture!r}')
    return cells


def picture_of(cells: Collection[tuple[int, int]]) -> str:
    rows, cols = (range(min(steps), max(steps) + 1) for steps in zip(*cells, strict=True))
    filled = set(cells)
    return "/".join("".join(".#"[(row, col) in filled] for col in cols) for row in rows)


@cache
def images(picture: str, mirrored: bool = True) -> list[Offsets]:
    """The distinct turns of a shape, each as its cells in reading order from the top left of its bounding box."""
    cells: list[tuple[int, int]] = list(cells_in(picture))
    found = set()
    for image in (cells, [(row, -col) for row, col in cells]) if mirrored else (cells,):
        for _ in range(4):
            image = [(col, -row) for row, col in image]
            top, left = map(min, zip(*image, strict=True))
            found.add(tuple(sorted((row - top, col - left) for row, col in image)))
    return sorted(found)


def canonical(picture: str, mirrored: bool = True) -> str:
    """The same picture for all the images of a shape. A straight one lies along a row."""
    return picture_of(images(picture, mirrored)[0])


@cache
def all_of_size(size: int, mirrored: bool) -> list[str]:
    if not 1 <= size <= LARGEST_LISTED:
        raise ModelError(f"polyominoes are listed for sizes from 1 to {LARGEST_LISTED}, and not for {size}")
    if size == 1:
        return ["#"]
    grown = (
        {*cells, (row + down, col + right)}
        for cells in map(cells_in, all_of_size(size - 1, mirrored))
        for row, col in cells
        for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0))
    )
    return sorted({canonical(picture_of(cells), mirrored) for cells in grown if len(cells) == size})
