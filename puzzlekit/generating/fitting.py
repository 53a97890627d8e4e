"""Read clues off a solution: give each place a value that the solution agrees with.

The rules do not say which value that is, so values are tried. Where each clue is the `each` of its own rules, one
declaration tries a value in every place at once.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.fields import Cages, Cells, Dots, Givens, Lines, Pairs, RoomNumbers
from puzzlekit.fields.base import Field, Values, numbers_for
from puzzlekit.fields.cells import InCells
from puzzlekit.generating.clues import members_about
from puzzlekit.generating.layouts import occupied
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.evaluator import Standing
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.declaring import model_of

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

Arrays = Mapping[str, Ints]

FRUITLESS = 25
"""Rounds in a row in which no place takes its value, after which the rest are left without one."""
SHUFFLED_SPAN = 12
"""Small values are tried first, but any two that are closer than this may come in either order."""
CAGE_SIZES = (2, 2, 2, 3, 3, 4)
SHORTEST_LINE, LONGEST_LINE = 3, 6


def fitted(puzzle: PencilPuzzle, solution: Arrays, chance: "Chance", like: Values | None = None) -> PencilPuzzle:
    """The puzzle with every clue that its fields can have, given a solution of the puzzle as it is.

    `like` has clues to keep where they still hold.
    """
    for name, field in puzzle._typed_fields.items():
        if name != "givens" and (field._choices(puzzle._shape) or isinstance(field, Lines)):
            puzzle = fitted_field(puzzle, field, solution, chance, (like or {}).get(name, ()))
    if isinstance(printed := puzzle._typed_fields.get("givens"), Givens):
        closed = _closed(puzzle)
        free = [cell for cell in puzzle.grid if not closed[cell]]
        barred = occupied(puzzle) - dict(vars(puzzle)["givens"]).keys()
        shown = numbers_for(printed._numbers, puzzle._shape)  # an empty cell may not be a given
        values = ((cell, int(solution["cells"][cell])) for cell in free if cell not in barred)
        givens: Any = {"givens": [given for given in values if given[1] in shown]}
        puzzle = replace(puzzle, **givens)
    return puzzle


def fitted_field(
    puzzle: PencilPuzzle, field: Field[Any], solution: Arrays, chance: "Chance", like: Any = ()
) -> PencilPuzzle:
    if not isinstance(field, Lines):
        return _Fitting(puzzle, field, solution, chance, like).puzzle()
    grid, used = puzzle.grid, set[Cell]()
    for start in chance.shuffled(grid):  # lines have no slots, so random walks are tried, each as long as it holds
        line, longest = [start], None
        while start not in used and len(line) < LONGEST_LINE:
            steps = [to for to in chance.shuffled(grid.beside(line[-1])) if to not in used and to not in line]
            tried = ((to, _with_line(puzzle, field, [*line, to])) for to in steps)
            if not (step := next(((to, each) for to, each in tried if solves(solution, model_of(each), chance)), None)):
                break
            line, longest = [*line, step[0]], step[1]
        if longest and len(line) >= SHORTEST_LINE:
            puzzle, used = longest, used.union(line)
    return puzzle


def against(
    puzzle: PencilPuzzle, field: Field[Any], solution: Arrays, rival: Arrays, chance: "Chance"
) -> PencilPuzzle | None:
    """The puzzle with one clue changed to another that the solution agrees with and the rival does not, if any is."""
    slots, cleared = field._to_slots(vars(puzzle), puzzle._shape), cast(Any, {field._name: ()})
    try:
        fitting = _Fitting(replace(puzzle, **cleared), field, solution, chance, ())
    except InputError:
        return None
    return fitting.against(slots, rival)


def _with_line(puzzle: PencilPuzzle, field: Lines, line: list[Cell]) -> PencilPuzzle:
    lines: Any = {field._name: [*vars(puzzle)[field._name], line]}
    return replace(puzzle, **lines)


def solves(solution: Arrays, model: Model, chance: "Chance") -> bool:
    decided = _decided(solution, model)
    if any(value not in model._block_of(variable).values(variable) for variable, value in decided.items()):
        return False
    standing = Standing(model, decided)
    if (broken := standing.broken()) or not standing.open():
        return not broken
    position = replace(Position.of(model, chance._deadline), givens=decided)  # helpers are left, which takes a search
    return bool(position.search(1, SEARCH_STEPS)[0])


def answers_beyond(model: Model, solution: Arrays, near: Cell, reach: int) -> dict[int, int] | None:
    """The solution's values outside a square round a cell, by variable, or None if the model cannot take them."""
    far: dict[int, int] = {}
    for block in (block for block in model._blocks if block.is_answer and len(block.shape) == 2):
        rows, cols = np.indices(block.shape)
        outside = np.flatnonzero(np.maximum(abs(rows - near.row), abs(cols - near.col)) > reach)
        far |= zip((block.start + outside).tolist(), solution[block.name].ravel()[outside].tolist(), strict=True)
    return far if all(value in model._block_of(variable).values(variable) for variable, value in far.items()) else None


class _Fitting:
    """Fills the slots of one field."""

    def __init__(self, start: PencilPuzzle, field: Field[Any], solution: Arrays, chance: "Chance", like: Any) -> None:
        self._start, self._field, self._solution, self._chance = start, field, solution, chance
        self._values, shape = dict(vars(start)), start._shape
        if isinstance(field, Cages):  # a cage cannot be without its clue, so it is only now laid out
            uncaged = set(start.grid).difference(*(cage[0] for cage in like))
            areas = [cage[0] for cage in like] + start.grid.random_cages(chance, CAGE_SIZES, cells=uncaged)
            self._values[field._name], self._slots = [(cells,) for cells in areas], [None] * len(areas)
            earlier = [cage[1:] if field._signs else cage[1] for cage in like] + self._slots
        else:
            self._slots = field._to_slots(self._values, shape)
            earlier = field._to_slots(self._values | {field._name: like}, shape)
        choices = [True] if isinstance(field, Cells) else field._choices(shape)
        self._untried = {
            slot: self._in_order(choices) + [earlier[slot]] * (earlier[slot] in choices) for slot in self._open_slots()
        }

    def puzzle(self) -> PencilPuzzle:
        slots, untried, fruitless = list(self._slots), {at: list(each) for at, each in self._untried.items()}, 0
        while fruitless < FRUITLESS and (trial := {slot: values.pop() for slot, values in untried.items() if values}):
            self._chance._deadline.check()
            if (holding := self._holding(trial)) is None:
                return self._one_at_a_time()
            for slot in holding:
                slots[slot], untried[slot] = trial[slot], []
            fruitless = 0 if holding else fruitless + 1
        if whole := self._if_solved(slots):
            return whole
        # Some clues that each hold do not hold together, as when an island may have only one.
        self._untried = {slot: [slots[slot]] for slot in self._untried if slots[slot] != self._slots[slot]}
        return self._one_at_a_time()

    def against(self, slots: list[Any], rival: Arrays) -> PencilPuzzle | None:
        untried = {slot: self._chance.shuffled(values) for slot, values in self._untried.items() if slots[slot]}
        for _ in range(FRUITLESS):
            trial = {slot: values.pop() for slot, values in untried.items() if values}
            if not trial or (holding := self._holding(trial, rival)) is None:
                break
            for slot in self._chance.shuffled(holding)[:1]:
                if changed := self._if_solved([*slots[:slot], trial[slot], *slots[slot + 1 :]]):
                    return changed
        return None

    def _with(self, slots: list[Any]) -> PencilPuzzle:
        return replace(self._start, **self._field._from_slots(slots, self._start._shape, self._values))

    def _open_slots(self) -> list[int]:
        """The question marks if there are any, and otherwise every place that is free to take a clue."""
        field, start = self._field, self._start
        marks = [slot for slot, value in enumerate(self._slots) if value is not None and value == field._unknown]
        if marks or field._on is not None:
            return marks
        free = [slot for slot, value in enumerate(self._slots) if value is None]
        if isinstance(field, Pairs):
            others = [other._to_slots(self._values, start._shape) for other in start._edge_fields]
            first, second = _closed(start).ravel()[start.grid.pairs().index].T  # a wall's 0 would pass for an answer
            return [slot for slot in free if not (first[slot] or second[slot] or any(slots[slot] for slots in others))]
        if isinstance(field, Dots):  # one on a corner is left to a plugin's own `propose`
            width = field._shape(start._shape)[1]
            return [slot for slot in free if not slot // width % 2 == slot % width % 2 == 1]
        if not isinstance(field, InCells) or field._extra or isinstance(field, RoomNumbers):
            return free
        cells, closing = list(start.grid), [kind for kind in start._answer_kinds if field in kind._outside]
        barred = occupied(start) if field in start._text_form.rivals else set()

        def is_answered(cell: Cell) -> bool:
            return any(self._solution[array][at] for kind in closing for array, at in kind._at(cell, start.grid))

        return [slot for slot in free if cells[slot] not in barred and not is_answered(cells[slot])]

    def _in_order(self, choices: list[Any]) -> list[Any]:
        """The first to be tried comes last."""
        keys = [at + SHUFFLED_SPAN * self._chance.fraction() for at in range(len(choices))]
        return [choices[at] for at in sorted(range(len(choices)), key=keys.__getitem__, reverse=True)]

    def _holding(self, trial: Mapping[int, Any], rival: Arrays | None = None) -> list[int] | None:
        """The slots whose values break none of their own rules, or None if the rules do not tell.

        With a `rival`, they are only those whose rules it breaks.
        """
        field, shape, values = self._field, self._start._shape, self._values
        alone = [trial.get(slot) for slot in range(len(self._slots))]
        clues = list(field._from_slots(alone, shape, values)[field._name])
        try:
            model = model_of(self._with([trial.get(*each) for each in enumerate(self._slots)]))
        except InputError:
            return None
        members, standing = members_about(model, clues, field), Standing(model, _decided(self._solution, model))
        doubtful, broken = set(standing.open()), set(standing.broken())
        if not any(members) or not all(doubtful.isdisjoint(each) for each in members):
            return None
        holding = {
            slot: own for slot, own in zip(sorted(trial), members, strict=True) if own and broken.isdisjoint(own)
        }
        if rival is None:
            return list(holding)
        refuting = set(Standing(model, _decided(rival, model)).broken())
        return [slot for slot, own in holding.items() if not refuting.isdisjoint(own)]

    def _one_at_a_time(self) -> PencilPuzzle:
        puzzle, slots = self._start, list(self._slots)
        for slot in self._chance.shuffled(self._untried):
            for value in self._untried[slot][: -2 * FRUITLESS : -1]:
                if found := self._if_solved([*slots[:slot], value, *slots[slot + 1 :]]):
                    puzzle, slots[slot] = found, value
                    break
        return puzzle

    def _if_solved(self, slots: list[Any]) -> PencilPuzzle | None:
        self._chance._deadline.check()
        try:
            puzzle = self._with(slots)
        except InputError:
            return None
        return puzzle if solves(self._solution, model_of(puzzle), self._chance) else None


def _closed(puzzle: PencilPuzzle) -> Flags:
    """The cells that take no answer."""
    masks = [kind._closed(puzzle.grid, vars(puzzle)) for kind in puzzle._answer_kinds]
    return np.asarray(np.any([puzzle.grid.mask(()), *masks], axis=0))


def _decided(solution: Arrays, model: Model) -> dict[int, int]:
    blocks = (block for block in model._blocks if block.is_answer)
    return {at: value for each in blocks for at, value in enumerate(solution[each.name].ravel().tolist(), each.start)}
