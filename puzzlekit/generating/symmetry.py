"""Where clues stand on a board, and which of them a symmetry takes to each other."""

import dataclasses
from typing import Any, TypeAlias

from puzzlekit.errors import InputError
from puzzlekit.fields import Cells, Corners, Dot, Lines, MarginClue, RoomNumbers
from puzzlekit.model.places import Cell
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle

Spot: TypeAlias = tuple[int, int]
"""Half cells down and to the right from the middle of the board, so that corners and edges have whole numbers too."""

_IMAGES = {
    "none": (),
    "half-turn": ((-1, -1, False),),
    "quarter-turn": ((-1, -1, False), (1, -1, True), (-1, 1, True)),
    "mirror": ((1, -1, False),),
    "flip": ((-1, 1, False),),
    "two-mirrors": ((1, -1, False), (-1, 1, False), (-1, -1, False)),
    "diagonal": ((1, 1, True),),
    "anti-diagonal": ((-1, -1, True),),
    "two-diagonals": ((1, 1, True), (-1, -1, True), (-1, -1, False)),
    "full": tuple((down, right, swap) for down in (1, -1) for right in (1, -1) for swap in (False, True)),
}
"""Each image of a spot has a sign for each of its two numbers, and may then swap them."""
SYMMETRIES = tuple(_IMAGES)


def orbit(spot: Spot, symmetry: str) -> frozenset[Spot]:
    """A spot and all its images."""
    images = ((spot[0] * down, spot[1] * right, swap) for down, right, swap in _IMAGES[symmetry])
    return frozenset({spot, *((col, row) if swap else (row, col) for row, col, swap in images)})


def spots_of(puzzle: Puzzle, name: str) -> list[Spot | None]:
    """Where each item of a field stands. A sentence, a drawn line or the number of a room has no one spot."""
    items, field = getattr(puzzle, name), getattr(puzzle, "_typed_fields", {}).get(name)
    if not (shape := _shape(puzzle)) or isinstance(field, RoomNumbers | Lines):
        return [None] * len(items)
    rows, cols = shape
    shift = 0 if isinstance(field, Corners) else 1
    places = (_doubled(item, name, rows, cols) for item in items)
    return [place and (place[0] + shift - rows, place[1] + shift - cols) for place in places]


def trimmed(puzzle: Puzzle, names: tuple[str, ...], symmetry: str) -> Puzzle:
    """The puzzle without the clues of these fields that lack a clue at one of their images."""
    changes = {name: kept for name in names if len(kept := _matched(puzzle, name, symmetry)) < len(vars(puzzle)[name])}
    return dataclasses.replace(puzzle, **changes) if changes else puzzle  # type: ignore[type-var]


def lopsided_layout(puzzle: Puzzle, droppable: tuple[str, ...], symmetry: str) -> str | None:
    """The name of a field of marked cells, such as walls, that lacks the symmetry. Dropping clues cannot mend that."""
    typed = getattr(puzzle, "_typed_fields", {})
    names = (name for name, field in typed.items() if isinstance(field, Cells) and name not in droppable)
    return next((name for name in names if len(_matched(puzzle, name, symmetry)) < len(vars(puzzle)[name])), None)


def check_possible(puzzle: Puzzle, names: tuple[str, ...], symmetry: str) -> None:
    if isinstance(puzzle, PencilPuzzle) and puzzle.cell_shape != "square":
        raise InputError(f"a symmetry is for square cells, and those of {puzzle.name} are {puzzle.cell_shape}s")
    if not any(spot for name in names for spot in spots_of(puzzle, name)):
        raise InputError(f"the clues of {puzzle.name} do not each stand in one place, so they can have no symmetry")
    rows, cols = _shape(puzzle) or (0, 0)
    if rows != cols and any(swap for *_, swap in _IMAGES[symmetry]):
        raise InputError(f"{symmetry} symmetry needs a square board, not one of {rows}×{cols}")


def _matched(puzzle: Puzzle, name: str, symmetry: str) -> tuple[Any, ...]:
    taken = set(spots := spots_of(puzzle, name))
    items = zip(getattr(puzzle, name), spots, strict=True)
    return tuple(item for item, spot in items if spot is None or orbit(spot, symmetry) <= taken)


def _shape(puzzle: Puzzle) -> tuple[int, int] | None:
    if isinstance(puzzle, PencilPuzzle):
        return puzzle.grid.shape
    n = getattr(puzzle, "n", None)
    rows, cols = getattr(puzzle, "rows", n), getattr(puzzle, "cols", n)
    return (rows, cols) if isinstance(rows, int) and isinstance(cols, int) else None


def _doubled(item: Any, name: str, rows: int, cols: int) -> tuple[int, int] | None:
    """Twice its row and column, so that a sign between two cells is halfway."""
    match item:
        case MarginClue(side, line, _):
            row, col = {"top": (-1, line), "bottom": (rows, line), "left": (line, -1), "right": (line, cols)}[side]
            return 2 * row, 2 * col
        case Dot(down, across):
            return down, across
        case (Cell() as one, Cell() as other):
            return one.row + other.row, one.col + other.col
        case ((int(row), int(col)), *_):
            return 2 * row, 2 * col
        case (int(row), int(col)) if name != "givens":  # a given of this form is an index and a value
            return 2 * row, 2 * col
    return None
