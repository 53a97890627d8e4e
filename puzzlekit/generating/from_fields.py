"""Propose and mend puzzles for a plugin that has only fields and rules.

A proposal starts from a random layout: rooms, cages, walls, and question marks where clues must stand for the rules to
have a solution at all. A random solution of that is drawn, and its clues are read off. Mending changes the layout near
a place that is in doubt, solves that neighbourhood again, and reads the clues off once more. Rooms have a search of
their own, in `room_search`.
"""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.fields import Arrows, Cages, Cells, Lines, LooseBorders, Rooms, Setting
from puzzlekit.fields.base import Field, Values
from puzzlekit.generating import filling, layouts, room_search
from puzzlekit.generating.fitting import Arrays, against, answers_beyond, fitted, fitted_field, solves
from puzzlekit.model.places import Cell
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.inheritance import definer
from puzzlekit.puzzle.options import remembered

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

Made = tuple[PencilPuzzle, Arrays]

REACHES = (2, 4)
"""How far from a change the solution may differ, at first and then if that is too tight."""
CHANGES = 8
"""That are tried for one mend, since many leave no solution."""


def lacking(kind: type[PencilPuzzle]) -> str | None:
    """Why puzzles of this kind cannot be made from its fields, if they cannot."""
    fields = [field for field in kind._typed_fields.values() if not isinstance(field, Setting | LooseBorders)]
    for field in fields:
        if field._on is not None and layouts.share_in_example(kind, field._on) == 0:
            continue
        if not (field._choices((9, 9)) or isinstance(field, Rooms | Lines) or layouts.is_layout(field)):
            return f"its field {field._name} cannot be filled in at random"
    return None if fields else "it has no fields of clues"


def proposed(kind: type[PencilPuzzle], grid: Grid, settings: Values, chance: "Chance") -> Made | None:
    """Try without question marks first, since then every place can have a clue."""
    try:
        blank = kind._of_shape(grid.shape, {**settings, **layouts.random_layout(kind, grid, chance)})
        for field in layouts.rooms_of(kind):
            blank = room_search.repaired(blank, field, chance)
        solution: Arrays | None = chance.solution(blank)
        if solution and layouts.rooms_of(kind):
            solution = filling.filled_up(model_of(blank), solution, _share_filled(kind), chance)
        made = clued(blank, solution, chance) if solution else None
        if made and _asks_something(*made, blank):
            return made
        marked = layouts.with_marks(blank, chance)
        return None if marked == blank else clued(marked, None, chance)
    except InputError:  # the plugin refuses this layout
        return None


def clued(puzzle: PencilPuzzle, solution: Arrays | None, chance: "Chance") -> Made | None:
    solution = chance.solution(puzzle) if solution is None else solution
    return None if solution is None else (fitted(puzzle, solution, chance), solution)


def with_turned_arrow(puzzle: PencilPuzzle, solution: Arrays, rival: Arrays, chance: "Chance") -> Made | None:
    """A solution agrees with several arrows in one cell, so another of those may rule out the rival."""
    for field in puzzle._typed_fields.values():
        if isinstance(field, Arrows) and (turned := against(puzzle, field, solution, rival, chance)):
            return turned, solution
    return None


def mended(puzzle: PencilPuzzle, solution: Arrays, rival: Arrays, chance: "Chance") -> Made | None:
    rows, cols = puzzle._shape
    doubts = [at for name in solution for at in np.argwhere(solution[name] != rival[name]).tolist() if len(at) == 2]
    doubtful = [Cell(min(row, rows - 1), min(col, cols - 1)) for row, col in doubts] or list(puzzle.grid)
    for field in layouts.rooms_of(type(puzzle)):
        if made := room_search.redrawn(puzzle, field, solution, chance.pick(doubtful), chance):
            return made
    blank = _without_clues(puzzle, solution, chance)
    for _ in range(CHANGES):
        near = chance.pick(doubtful)
        try:
            changed = layouts.changed_near(blank, near, chance)
            if found := _solved_near(changed, solution, near, chance, keep=changed != blank):
                return fitted(changed, found, chance, _clues_to_keep(puzzle, near)), found
        except InputError:
            continue
    return (puzzle, solution) if layouts.rooms_of(type(puzzle)) else None  # rooms have other changes left to try


def with_added_clues(puzzle: PencilPuzzle, solution: Arrays | None, chance: "Chance") -> Made | None:
    """A `propose` that was inherited knows nothing of the fields that a subclass adds, so those are read off."""
    solution = solution or chance.solution(puzzle)
    if solution is None or not solves(solution, model_of(puzzle), chance):
        return None
    for field in added_fields(type(puzzle)):
        if _holds_clues(field, puzzle) or isinstance(field, Cells):
            puzzle = fitted_field(puzzle, field, solution, chance)
    return puzzle, solution


def added_fields(kind: type[PencilPuzzle]) -> list[Field[Any]]:
    known = getattr(definer(kind, "propose"), "_typed_fields", kind._typed_fields)
    return [field for name, field in kind._typed_fields.items() if name not in known and name != "givens"]


@remembered
def _share_filled(kind: type[PencilPuzzle]) -> float:
    example = layouts.telling_example(kind)
    return filling.share_filled(example) if example else 0


def _holds_clues(field: Field[Any], puzzle: PencilPuzzle) -> bool:
    return isinstance(field, Lines) or bool(field._choices(puzzle._shape))


def _asks_something(puzzle: PencilPuzzle, solution: Arrays, blank: PencilPuzzle) -> bool:
    """An answer that is the same everywhere, or that no clue was found for, makes no puzzle."""
    has_clue_fields = any(_holds_clues(field, puzzle) for field in puzzle._typed_fields.values())
    return any(np.ptp(array) for array in solution.values() if array.size) and (puzzle != blank or not has_clue_fields)


def _without_clues(puzzle: PencilPuzzle, solution: Arrays, chance: "Chance") -> PencilPuzzle:
    """The layout alone. If the solution needs clues to stand where they do, they become question marks."""
    values = vars(puzzle)
    fields = puzzle._typed_fields.items()
    cleared: dict[str, Any] = {name: () for name, field in fields if _holds_clues(field, puzzle)}
    with suppress(InputError):
        if solves(solution, model_of(blank := replace(puzzle, **cleared)), chance):
            return blank
    for field in layouts.markable(puzzle):
        cleared[field._name] = [(cell, field._unknown) for cell, _ in values[field._name]]
    return replace(puzzle, **cleared)


def _clues_to_keep(puzzle: PencilPuzzle, near: Cell) -> Values:
    """All of them, but for the cages at a cell and beside it, which are laid out afresh."""
    values, freed = dict(vars(puzzle)), {near, *puzzle.grid.beside(near)[::2]}
    for name, field in puzzle._typed_fields.items():
        if isinstance(field, Cages):
            values[name] = [cage for cage in values[name] if freed.isdisjoint(cage[0])]
    return values


def _solved_near(puzzle: PencilPuzzle, old: Arrays, near: Cell, chance: "Chance", keep: bool) -> Arrays | None:
    """A solution that differs from the old one only near a cell. With `keep`, the old one itself will do."""
    model = model_of(puzzle)
    for reach in (-1,) * keep + REACHES:
        far = answers_beyond(model, old, near, reach)
        if far is not None and (found := chance.solution(model._with_givens(model._givens | far))):
            return found
    return None
