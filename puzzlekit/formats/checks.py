"""Checks for a puzzle's `__post_init__`, through which every format passes.

Each returns what it checked in one standard order, so that equal puzzles compare equal. Each that takes a shape also
refuses one that is past the size limit.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any, TypeVar

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape, checked_shape
from puzzlekit.formats.regions import Labels, canonical, detached
from puzzlekit.model.places import Cell

T = TypeVar("T")
Place = tuple[int, int]
_STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def checked_number(number: int, within: range, what: str) -> int:
    """`what` names it in a message, as "the size" does."""
    if number not in within:
        raise _out_of_range(number, within, what)
    return number


def checked_cells(cells: Iterable[Place], shape: Shape, noun: str = "cell") -> tuple[Cell, ...]:
    """Cells on the board, each once and in reading order."""
    checked_shape(*shape)
    return tuple(sorted(dict.fromkeys(_on_board(cell, shape, noun) for cell in cells)))


def checked_clues(
    clues: Iterable[tuple[Place, T]], shape: Shape, within: range | None = None, noun: str = "clue"
) -> tuple[tuple[Cell, T], ...]:
    """(cell, value) pairs in reading order. Each cell is on the board and has one value, `within` the range."""
    rows, cols = checked_shape(*shape)
    checked: list[Any] = []
    last, ordered = -1, True
    for clue in clues:
        cell, value = clue
        row, col = cell
        # A pair that is already in the standard form is shared, which spares a large collection most of its objects.
        if type(clue) is not tuple or type(cell) is not Cell or not (0 <= row < rows and 0 <= col < cols):
            clue = (cell := _on_board(cell, shape, noun)), value
        if within is not None and value not in within:
            raise _out_of_range(value, within, f"the {noun} at {cell}")
        ordered &= last < (last := row * cols + col)
        checked.append(clue)
    if not ordered:  # readers give them in order, and a collection has millions
        checked = sorted(dict.fromkeys(checked), key=itemgetter(0))
        for (cell, value), (other, rival) in pairwise(checked):
            if cell == other:
                raise InputError(f"the {noun} at {cell} is both {value} and {rival}")
    return tuple(checked)


def checked_areas(
    areas: Iterable[Iterable[Place]], shape: Shape, noun: str = "area", *, corners: bool = False
) -> tuple[tuple[Cell, ...], ...]:
    """The areas in the order given, with their cells in reading order. Each is in one piece and overlaps no other.

    With `corners`, two cells that share only a corner are joined too.
    """
    checked_shape(*shape)
    checked = tuple(tuple(sorted(_on_board(cell, shape, noun) for cell in area)) for area in areas)
    taken: set[Cell] = set()
    for area in checked:
        if not area:
            raise InputError(f"every {noun} needs at least one cell")
        for cell in area:
            if cell in taken:
                raise InputError(f"{cell} is listed twice, but may be in only one {noun}")
            taken.add(cell)
        if apart := cut_off(area, corners):
            raise InputError(f"the {noun} at {area[0]} is in more than one piece: {apart} is cut off")
    return checked


def checked_regions(labels: Sequence[Sequence[Hashable]], shape: Shape) -> Labels:
    """A label for every cell, renumbered from 0 in order of first cell. Each region is in one piece."""
    rows, cols = checked_shape(*shape)
    numbered = canonical(labels)
    if len(labels) != rows or any(len(row) != cols for row in labels):
        raise InputError(f"the puzzle needs regions on {rows}×{cols} cells; give them, or generate them")
    if cell := detached(numbered):
        raise InputError(f"the region at {Cell(*cell)} is in more than one piece")
    return numbered


def cut_off(area: tuple[Cell, ...], corners: bool = False) -> Cell | None:
    """The first cell that no path within the area joins to its start."""
    unseen, reached, steps = set(area[1:]), [area[0]], _STEPS[: 8 if corners else 4]
    for row, col in reached:
        if not unseen:
            break
        beside = unseen.intersection([(row + down, col + right) for down, right in steps])
        unseen -= beside
        reached += beside
    return min(unseen, default=None)


def _on_board(place: Place, shape: Shape, noun: str) -> Cell:
    cell = place if isinstance(place, Cell) else Cell(*place)
    if not (0 <= cell.row < shape[0] and 0 <= cell.col < shape[1]):
        raise InputError(f"the {noun} at {cell} is off the board of {shape[0]}×{shape[1]}")
    return cell


def _out_of_range(value: object, within: range, what: str) -> InputError:
    return InputError(f"{what} is {value}, but must be from {within[0]} to {within[-1]}")
