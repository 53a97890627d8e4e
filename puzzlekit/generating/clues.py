"""A proposal's droppable clues, and the position that is left when only some of them are kept."""

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import chain
from typing import Any

from puzzlekit.answers.base import AnswerKind
from puzzlekit.deadline import Deadline
from puzzlekit.errors import ModelError, nearest
from puzzlekit.fields import Cages, Dots, RoomNumbers
from puzzlekit.fields import Clues as InCells
from puzzlekit.generating.position import Position
from puzzlekit.generating.symmetry import orbit, spots_of
from puzzlekit.model.model import Model, place_givens
from puzzlekit.model.places import Cell, Groups
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import givens_block, model_of
from puzzlekit.puzzle.options import fields


@dataclasses.dataclass(frozen=True, eq=False)
class Bundle:
    """Clues that stay or go together: one, or those that a symmetry takes to each other."""

    field: str
    places: tuple[int, ...]
    """Where they stand in the field's tuple."""
    count: int
    """What it adds to the number of clues."""


def droppable_fields(kind: type[Puzzle]) -> tuple[str, ...]:
    known = [field.name for field in fields(kind)]
    if kind.droppable is Puzzle.droppable:
        return tuple(name for name in kind.droppable if name in known)
    names = (kind.droppable,) if isinstance(kind.droppable, str) else kind.droppable
    for name in names:
        if name not in known:
            raise ModelError(f"{kind.__name__}.droppable names {name!r}, which is no field; {nearest(name, known)}")
    return names


def has_droppable(puzzle: Puzzle) -> bool:
    return any(len(getattr(puzzle, name)) for name in droppable_fields(type(puzzle)))


def fixed_count(puzzle: Puzzle) -> int:
    """The clues of a puzzle that can drop none: its cages, its dots, and its cells with a number or a sign."""
    typed = getattr(puzzle, "_typed_fields", {})
    values = ((field, getattr(puzzle, name)) for name, field in typed.items())
    return sum(len(value) for field, value in values if isinstance(field, Cages | Dots) or isinstance(value, InCells))


class Clues:
    """Keeping some clues declares the puzzle afresh, which is slow but right for any plugin."""

    are_switched = False

    def __init__(self, puzzle: Puzzle, symmetry: str, deadline: Deadline) -> None:
        self._puzzle, self._deadline = puzzle, deadline
        self.fields = {name: tuple(getattr(puzzle, name)) for name in droppable_fields(type(puzzle))}
        self.bundles: list[Bundle] = []
        self._lasting_bundles: list[Bundle] = []
        lasting, spots = puzzle.lasting_clues(), {name: spots_of(puzzle, name) for name in self.fields}
        self.have_spots = any(map(any, spots.values()))
        """If so, only the clues that have one are counted, so that a rule for the whole board is not."""
        for name, clues in self.fields.items():
            alike = defaultdict(list)
            for place, spot in enumerate(spots[name]):
                alike[orbit(spot, symmetry) if spot and symmetry != "none" else place].append(place)
            for places in alike.values():
                count = len(places) if spots[name][places[0]] or not self.have_spots else 0
                is_lasting = any(clues[place] in lasting for place in places)
                (self._lasting_bundles if is_lasting else self.bundles).append(Bundle(name, tuple(places), count))

    def count(self, kept: Collection[Bundle]) -> int:
        return sum(bundle.count for bundle in chain(kept, self._lasting_bundles))

    def can_number(self, counts: range) -> bool:
        """Whether some of the bundles come to one of these numbers of clues."""
        totals = 1 << self.count(())  # a bit set
        for bundle in self.bundles:
            totals |= totals << bundle.count
        return any(totals >> count & 1 for count in range(counts.start, min(counts.stop, totals.bit_length())))

    def values(self, bundle: Bundle) -> list[Any]:
        """What its clues show, apart from where they stand."""
        clues = (self.fields[bundle.field][place] for place in bundle.places)
        return [clue[-1] if isinstance(clue, tuple) and clue else clue for clue in clues]

    def placed_by(self, bundle: Bundle) -> Collection[int]:
        """The variables that it gives, if it is known to do nothing else."""
        return ()

    def puzzle(self, kept: Collection[Bundle]) -> Puzzle:
        changes, kept = {}, [*kept, *self._lasting_bundles]
        for name, clues in self.fields.items():
            places = sorted(place for bundle in kept if bundle.field == name for place in bundle.places)
            changes[name] = tuple(clues[place] for place in places)
        return dataclasses.replace(self._puzzle, **changes) if changes else self._puzzle  # type: ignore[type-var]

    def position(self, kept: Collection[Bundle]) -> Position:
        return Position.of(model_of(self.puzzle(kept)), self._deadline)


class SwitchedClues(Clues):
    """One declaration serves for all: a given is left out of the position, and a rule member is switched off."""

    def __init__(self, puzzle: Puzzle, symmetry: str, deadline: Deadline) -> None:
        super().__init__(puzzle, symmetry, deadline)
        model = _with_open_clue_cells(puzzle, self.fields)
        taker, self._whole = givens_block(puzzle, model), Position.of(model, deadline)
        typed = getattr(puzzle, "_typed_fields", {})
        members = {
            name: members_about(model, clues, typed.get(name))
            for name, clues in self.fields.items()
            if name != "givens"
        }
        self._givens: dict[Bundle, dict[int, int]] = {}
        self._members: dict[Bundle, list[int]] = {}
        for bundle in self.bundles:
            clues = [self.fields[bundle.field][place] for place in bundle.places]
            if bundle.field == "givens" and taker and _passes_on(puzzle, model):
                self._givens[bundle] = place_givens(taker, clues)
            elif bundle.field in members and all(own := [members[bundle.field][place] for place in bundle.places]):
                self._members[bundle] = list(chain.from_iterable(own))
                self._givens[bundle] = _closed_by(puzzle, bundle.field, clues, model)
        dropped = {variable for givens in self._givens.values() for variable in givens}
        self._lasting = {variable: value for variable, value in model._givens.items() if variable not in dropped}
        self.are_switched = len(self._givens) == len(self.bundles)

    def placed_by(self, bundle: Bundle) -> Collection[int]:
        return self._givens[bundle] if self.are_switched and bundle not in self._members else ()

    def position(self, kept: Collection[Bundle]) -> Position:
        if not self.are_switched:
            return super().position(kept)
        givens = dict(self._lasting)
        for bundle, placed in self._givens.items():
            if bundle in kept:
                givens.update(placed)
        off = [member for bundle, members in self._members.items() if bundle not in kept for member in members]
        return Position(self._whole.reasoner, givens, off, self._deadline)


def _passes_on(puzzle: Puzzle, model: Model) -> bool:
    """Whether the model was given the field `givens` as it is, so that each item is an index and a value."""
    return puzzle.rules_ignore_givens or any(given is getattr(puzzle, "givens", ()) for _, given in model._given_to)


def members_about(model: Model, clues: Sequence[Any], field: object = None) -> list[list[int]]:
    """For each clue, the rule members whose `each` is that clue, or its cell in a list of nothing but clues' cells.

    The cell of a room's number does not count, since it also names the room in rules that hold without a number.
    """
    cells = [clue[0] if isinstance(clue, tuple) and clue and isinstance(clue[0], Cell) else None for clue in clues]
    cells = [None] * len(cells) if isinstance(field, RoomNumbers) else cells
    members: dict[Any, list[int]] = defaultdict(list)
    for rule in model._rules:
        if rule.each is not None and len(rule.each) and not isinstance(rule.each, Groups):
            if isinstance(rule.each[0], Cell) and not set(rule.each) <= {*cells, *filter(_is_hashable, clues)}:
                continue
            width = (rule.stop - rule.start) // len(rule.each)
            for row, item in enumerate(rule.each):
                if _is_hashable(item):
                    members[item] += range(rule.start + row * width, rule.start + (row + 1) * width)
    found = zip(clues, cells, strict=True)
    return [members.get(clue, []) + members.get(cell, []) if _is_hashable(clue) else [] for clue, cell in found]


def _is_hashable(item: object) -> bool:
    return isinstance(item, Hashable)


def _closing(puzzle: Puzzle, name: str) -> list[AnswerKind]:
    """The kinds of answer that a field's clues keep out of their cells."""
    if not isinstance(puzzle, PencilPuzzle) or type(puzzle).declare is not PencilPuzzle.declare:
        return []
    return [kind for kind in puzzle._answer_kinds if any(field._name == name for field in kind._outside)]


def _with_open_clue_cells(puzzle: Puzzle, droppable: Collection[str]) -> Model:
    """A clue's cell takes an answer once the clue is dropped, so it is closed by givens, which can be left out."""
    opened = {name: () for name in droppable if _closing(puzzle, name)}
    if not (opened and isinstance(puzzle, PencilPuzzle)):
        return model_of(puzzle)
    puzzle._declare(model := Model(), vars(puzzle) | opened)
    return model


def _closed_by(puzzle: Puzzle, name: str, clues: Sequence[Any], model: Model) -> dict[int, int]:
    blocks, closed = {block.name: block for block in model._blocks}, dict[int, int]()
    for kind in _closing(puzzle, name):
        assert isinstance(puzzle, PencilPuzzle)
        for array, index in chain.from_iterable(kind._at(clue[0], puzzle.grid) for clue in clues):
            closed |= place_givens(blocks[array], [(index, 0)])
    return closed
