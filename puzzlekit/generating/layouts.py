"""The parts of a puzzle that are laid out before it has a solution, and the small changes that can be made to them.

These are its rooms, its marked cells such as walls, and question marks where clues will stand.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from puzzlekit.fields import Cells, Rooms
from puzzlekit.fields.base import Field
from puzzlekit.fields.cells import InCells
from puzzlekit.generating.room_edits import RoomEdits
from puzzlekit.model.places import Cell
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.options import remembered

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

ROOM_SIZES = ((2, 3, 4, 4, 5), (4, 5, 5, 5, 6), (5, 6, 7, 8, 9), (7, 8, 10, 12))
DENSITIES = (0.08, 0.12, 0.16, 0.2, 0.25)
"""One of each is picked for a proposal, since only the rules know which suits them."""
TELLING_AREA = 25


def is_layout(field: Field[Any]) -> bool:
    return isinstance(field, Cells) or (isinstance(field, Rooms) and not field._optional)


def rooms_of(kind: type[PencilPuzzle]) -> list[Rooms]:
    return [field for field in kind._typed_fields.values() if isinstance(field, Rooms) and is_layout(field)]


@remembered
def telling_example(kind: type[PencilPuzzle]) -> PencilPuzzle | None:
    """The kind's example, if it is large enough to show what a new puzzle should look like."""
    example = kind.example() if kind.example_text else None
    return example if example and example.grid.rows * example.grid.cols >= TELLING_AREA else None


def share_in_example(kind: type[PencilPuzzle], field: Field[Any]) -> float | None:
    """The share of the example's cells that a field marks, or None if there is no example to go by."""
    example = telling_example(kind)
    return len(vars(example)[field._name]) / (example.grid.rows * example.grid.cols) if example else None


def random_layout(kind: type[PencilPuzzle], grid: Grid, chance: "Chance") -> dict[str, Any]:
    values: dict[str, Any] = {}
    free = _in_random_order(grid, kind.symmetric, chance)
    for name, field in kind._typed_fields.items():
        if isinstance(field, Cells):
            share = share_in_example(kind, field)
            values[name], free = _some(free, grid, chance.pick(DENSITIES) if share is None else share)
        elif isinstance(field, Rooms) and is_layout(field):
            inside = ~grid.mask(values[field._outside._name] if field._outside else ())
            values[name] = grid.labels(grid.random_cages(chance, field._sizes or chance.pick(ROOM_SIZES), cells=inside))
    return values


def with_marks(puzzle: PencilPuzzle, chance: "Chance") -> PencilPuzzle:
    """Scatter question marks, in each field that can hold one."""
    for field in markable(puzzle):
        taken = occupied(puzzle)
        order = _in_random_order(puzzle.grid, puzzle.symmetric, chance)
        cells, _ = _some([pair for pair in order if taken.isdisjoint(pair)], puzzle.grid, chance.pick(DENSITIES))
        marks: Any = {field._name: [(cell, field._unknown) for cell in cells]}
        puzzle = replace(puzzle, **marks)
    return puzzle


def changed_near(puzzle: PencilPuzzle, near: Cell, chance: "Chance") -> PencilPuzzle:
    """Divide some rooms afresh, or add, remove or move a marked cell."""
    values, grid = vars(puzzle), puzzle.grid
    laid_out = [f for f in puzzle._typed_fields.values() if is_layout(f) and share_in_example(type(puzzle), f) != 0]
    fields = [*laid_out, *(f for f in markable(puzzle) if values[f._name])]
    if not fields:
        return puzzle
    field = chance.pick(fields)
    value: Any = values[field._name]
    if isinstance(field, Rooms):
        edits = RoomEdits(value, field._sizes, chance)
        moved = edits.divided_again(near, chance.pick((1, 2))) if value._labels[near] >= 0 else None
        value = value if moved is None else moved
    else:
        assert isinstance(field, InCells)
        held, taken = dict(field._pairs(value)), occupied(puzzle)
        adds, removes = chance.pick([(1, 0), (1, 0), (1, 1), (1, 1), (0, 1)])
        for cell in chance.nearest_first(held, near)[:removes]:
            del held[cell]
        for cell in chance.nearest_first((cell for cell in grid if cell not in taken), near)[:adds]:
            held[cell] = field._unknown or True
        value = field._from_pairs(list(held.items()), grid.shape)
    return replace(puzzle, **{field._name: value})


def markable(puzzle: PencilPuzzle) -> list[InCells[Any]]:
    fields = puzzle._typed_fields.values()
    return [each for each in fields if isinstance(each, InCells) and each._unknown and not (each._on or each._extra)]


def occupied(puzzle: PencilPuzzle) -> set[Cell]:
    """The cells that have something on the main board."""
    return {cell for field in puzzle._text_form.rivals for cell, _ in field._pairs(vars(puzzle)[field._name])}


def _in_random_order(grid: Grid, symmetric: bool, chance: "Chance") -> list[set[Cell]]:
    """Each cell alone, or together with the one that a half turn takes it to."""
    firsts = [cell for cell in grid if not symmetric or cell <= grid.opposite(cell)]
    return [{cell, grid.opposite(cell) if symmetric else cell} for cell in chance.shuffled(firsts)]


def _some(free: list[set[Cell]], grid: Grid, share: float) -> tuple[list[Cell], list[set[Cell]]]:
    """A share of the free cells, of which none touches another, and then the cells that are still free."""
    wanted, taken, rest = max(round(share * grid.rows * grid.cols), share > 0), set[Cell](), []
    for cells in free:
        if len(taken) < wanted and all(taken.isdisjoint(grid.beside(cell)) for cell in cells):
            taken |= cells
        else:
            rest.append(cells)
    return sorted(taken), rest
