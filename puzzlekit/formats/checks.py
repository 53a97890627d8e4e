"""Checks for a puzzle's `__post_init__`, through which every format passes. Each also sorts what it checks."""

from collections.abc import Iterable
from itertools import pairwise

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell


def checked_size(size: int, sizes: range, what: str = "the size") -> int:
    if size not in sizes:
        raise InputError(f"{what} is {size}, but must be from {sizes[0]} to {sizes[-1]}")
    return size


def checked_cell(cell: tuple[int, int], shape: Shape) -> Cell:
    if not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]):
        raise InputError(f"{Cell(*cell)} is off the board, which runs from r1c1 to {Cell(shape[0] - 1, shape[1] - 1)}")
    return Cell(*cell)


def checked_givens(
    givens: Iterable[tuple[tuple[int, int], int]], shape: Shape, values: range
) -> tuple[tuple[Cell, int], ...]:
    """Pairs in reading order, with each cell on the board and there once, and each value among `values`."""
    rows, cols = shape
    checked, last, ordered = [], -1, True
    for cell, value in givens:
        row, col = cell
        if type(cell) is not Cell or not (0 <= row < rows and 0 <= col < cols):
            cell = checked_cell(cell, shape)
        if value not in values:
            raise InputError(f"{cell} is {value}, but must be from {values[0]} to {values[-1]}")
        ordered &= last < (last := row * cols + col)
        checked.append((cell, value))
    if not ordered:
        checked = sorted(set(checked))
        for (cell, value), (other, rival) in pairwise(checked):
            if cell == other:
                raise InputError(f"{cell} is given as both {value} and {rival}")
    return tuple(checked)


def checked_areas(areas: Iterable[Iterable[tuple[int, int]]], shape: Shape, noun: str) -> list[tuple[Cell, ...]]:
    """The cells of each area in reading order. An area is in one piece, and shares no cell with another."""
    checked = [tuple(sorted(checked_cell(cell, shape) for cell in area)) for area in areas]
    taken: set[Cell] = set()
    for area in checked:
        if not area:
            raise InputError(f"a {noun} has no cells")
        for cell in area:
            if cell in taken:
                raise InputError(f"{cell} is in a {noun} twice")
            taken.add(cell)
        if apart := cut_off(area):
            raise InputError(f"the {noun} at {area[0]} is in more than one piece: {apart} is cut off")
    return checked


def cut_off(area: tuple[Cell, ...]) -> Cell | None:
    """The first cell that no path within the area joins to its start."""
    unseen, reached = set(area[1:]), [area[0]]
    for row, col in reached:
        beside = unseen & {Cell(row - 1, col), Cell(row + 1, col), Cell(row, col - 1), Cell(row, col + 1)}
        unseen -= beside
        reached += beside
    return min(unseen, default=None)
