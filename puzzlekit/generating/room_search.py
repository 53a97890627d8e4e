"""Search among layouts of rooms: for one that has a solution, and for one that leaves fewer near a doubtful cell.

The rules are never read. Changes are drawn at random near the place at fault, and then a solver is asked.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit.backends.base import OutOfSteps
from puzzlekit.backends.engine import Engine
from puzzlekit.blocks.rooms import RoomLayout
from puzzlekit.errors import InputError, Unsupported
from puzzlekit.fields import RoomNumbers, Rooms
from puzzlekit.generating.clues import members_about
from puzzlekit.generating.fitting import Arrays, answers_beyond, fitted_field, solves
from puzzlekit.generating.position import SEARCH_STEPS
from puzzlekit.generating.room_edits import RoomEdits
from puzzlekit.model.blocks import Ints, arrays_of
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.declaring import model_of

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

DRAWS, CANDIDATES = 16, 4
"""The changes that may be drawn at one place, and how many of those that have a solution are compared."""
REACH, COUNTED = 3, 8
"""How far from a change solutions may differ, and how many of them are counted."""
CONFLICTS, SHRINKING_CONFLICTS = 2000, 100


def repaired(puzzle: PencilPuzzle, field: Rooms, chance: "Chance") -> PencilPuzzle:
    """Divide rooms afresh wherever their own rules clash, until none do or as many rounds as rooms have passed.

    A random layout has a clash for every so many rooms, so a large one would hardly ever be without.
    """
    for _ in range(len(_layout(puzzle, field).cells)):
        labels: Any = _layout(puzzle, field)
        if not (clashes := _clashes(model_of(puzzle), labels, chance)):
            break
        for cell in clashes:
            larger = field._sizes[len(field._sizes) // 3 :]  # under most rules it is the small rooms that clash
            edits = RoomEdits(labels, chance.pick((larger, larger, field._sizes)), chance)
            drawn = (edits.divided_again(cell, chance.pick((1, 1, 2, 3))) for _ in range(DRAWS))
            labels = next((each for each in drawn if each is not None), labels)
        puzzle = replace(puzzle, **{field._name: labels})
    return puzzle


def redrawn(
    puzzle: PencilPuzzle, field: Rooms, solution: Arrays, near: Cell, chance: "Chance"
) -> tuple[PencilPuzzle, Arrays] | None:
    """Of a few changes to the borders at a cell, the one that leaves the fewest solutions round it."""
    rooms, cells = _layout(puzzle, field), solution.get("cells", np.zeros(puzzle._shape, np.int64))
    edits, best, fewest, compared = RoomEdits(rooms, field._sizes, chance), None, math.inf, 0
    for _ in range(DRAWS if rooms._labels[near] >= 0 else 0):
        if (labels := edits.any_change(near, cells)) is None or (labels == rooms._labels).all():
            continue
        with suppress(InputError):  # the plugin may refuse a layout
            changed = _with_rooms(puzzle, field, labels, solution, near, chance)
            found = _nearby(model_of(changed), solution, near, chance) if changed else []
            compared += bool(found)
            if changed and 0 < len(found) < fewest:
                best, fewest = (changed, _fullest(found)), len(found)
        if fewest == 1 or compared == CANDIDATES:
            break
    return best


def _clashes(model: Model, rooms: RoomLayout, chance: "Chance") -> list[Cell]:
    """A cell from each of some sets of rooms whose rules cannot all hold: the minimal unsatisfiable cores."""
    from puzzlekit.backends.sat.session import Session, Switch

    owners, found = zip(rooms.firsts, members_about(model, rooms.firsts), strict=True), []
    room_of: dict[Any, Cell] = {Switch(member): first for first, members in owners for member in members}
    with (
        suppress(Unsupported, OutOfSteps),
        Session(lower(model), [each.member for each in room_of], model._givens, chance._deadline) as session,
    ):
        while room_of and (core := session.core(room_of, CONFLICTS)):
            clashing = sorted({room_of[each] for each in session.minimise(core, SHRINKING_CONFLICTS)})
            if not clashing:
                break
            found.append(chance.pick(clashing))
            room_of = {switch: first for switch, first in room_of.items() if first not in clashing}
    return found


def _with_rooms(
    puzzle: PencilPuzzle, field: Rooms, labels: Ints, solution: Arrays, near: Cell, chance: "Chance"
) -> PencilPuzzle | None:
    """The puzzle with other rooms. Their numbers are those of the solution, or of one that differs near a cell."""
    numbered = [each for each in puzzle._typed_fields.values() if isinstance(each, RoomNumbers)]
    values: dict[str, Any] = {field._name: labels} | {each._name: () for each in numbered}
    changed, wanted = replace(puzzle, **values), solution
    if numbered and not solves(solution, model := model_of(changed), chance):
        if not (found := _nearby(model, solution, near, chance)):
            return None
        wanted = _fullest(found)
    for each in numbered:
        old = vars(puzzle)[each._name]
        # Most numbers add up the cells of their rooms, and then new ones need not be found by trial.
        if "cells" in solution and list(old) == _totals(_layout(puzzle, field), solution):
            values = {each._name: _totals(_layout(changed, field), wanted)}
            changed = replace(changed, **values)
        else:
            changed = fitted_field(changed, each, wanted, chance, old)
    return changed


def _nearby(model: Model, solution: Arrays, near: Cell, chance: "Chance") -> list[Arrays]:
    """Some solutions that differ from the old one only near a cell."""
    found: list[Ints] = []
    if (far := answers_beyond(model, solution, near, REACH)) is not None:
        with suppress(OutOfSteps):
            found.extend(Engine(lower(model)).solutions(model._givens | far, COUNTED, SEARCH_STEPS, chance._deadline))
    return [arrays_of(model._blocks, values) for values in found]


def _fullest(found: Sequence[Arrays]) -> Arrays:
    return max(found, key=lambda each: sum(map(np.count_nonzero, each.values())))


def _totals(rooms: RoomLayout, solution: Arrays) -> list[tuple[Cell, int]]:
    cells = np.append(solution["cells"], 0)  # the padding of a group points at the last entry
    return list(zip(rooms.firsts, cells[rooms.cells.index].sum(axis=1).tolist(), strict=True))


def _layout(puzzle: PencilPuzzle, field: Rooms) -> RoomLayout:
    layout: RoomLayout = vars(puzzle)[field._name]
    return layout
