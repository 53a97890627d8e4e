"""Answers that put something in each cell: shading, a number or a symbol. Their array is called `cells`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

import numpy as np

from puzzlekit import limits
from puzzlekit.answers.base import AnswerKind, Outside
from puzzlekit.blocks.rooms import RoomLayout
from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields.base import LETTERS, Values, declared_range, numbers_for
from puzzlekit.fields.cells import InCells
from puzzlekit.fields.rooms import Rooms
from puzzlekit.fields.settings import Setting
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Givens, Model
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.marks import Answer
from puzzlekit.puzzle.scene import Scene

_GIVEN_AREAS = range(1, 10_001)


class InEachCell(AnswerKind):
    """The cells of the fields in `outside`, such as walls, take no answer and are 0."""

    _arrays = ("cells",)
    _numbers: range | None = range(2)

    _characters: dict[str, int]
    """The value that each character shows in a terminal. It is empty if values are written as numbers."""
    _filled: InCells[Any] | None = None
    """The field whose cells are 1 from the start."""

    def _declare(self, model: Model, grid: Grid, values: Values, givens: Givens | None) -> Expr:
        options: dict[str, Any] = {"where": ~self._closed(grid, values) if self._outside else None}
        if preset := self._preset(values):
            givens = [*values.get("givens", ()), *preset]
        options |= {} if givens is None else {"given": givens}
        return model.answer("cells", grid.shape, self._domain(grid, values), **options)

    def _domain(self, grid: Grid, values: Values) -> Any:
        return numbers_for(self._numbers, grid.shape)

    def _preset(self, values: Values) -> list[tuple[Cell, int]]:
        """The values that clues other than givens decide from the start."""
        return [(cell, 1) for cell, _ in self._filled._pairs(values[self._filled._name])] if self._filled else []

    def _place(self, array: str, index: tuple[int, ...], grid: Grid) -> str:
        return str(Cell(*index))


class Shading(InEachCell):
    """A cell is 1 if it is shaded. `unshaded` is how a hint says that some are not.

    The cells of the field `shaded` are shaded from the start.
    """

    def __init__(
        self, *, outside: Outside = (), shaded: InCells[Any] | None = None, unshaded: str = "{} [stays|stay] unshaded"
    ) -> None:
        super().__init__(outside)
        self._filled = shaded
        self._unshaded, self._characters = unshaded, _characters({1: "shade", 0: "empty"})

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.shading(answer)

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str:
        return "{} [is|are] shaded" if bool(values[0]) != negated else self._unshaded


class Numbers(InEachCell):
    """A cell holds one of `numbers`: by default 1 to the size of the board, and for rooms 1 to the size of its room.

    With `"area"` it is 1 to the number of cells that take an answer.
    With `empty`, a cell of a room may also be left empty, which is 0.
    """

    def __init__(
        self, numbers: range | Rooms | Literal["area"] | None = None, *, outside: Outside = (), empty: bool = False
    ) -> None:
        super().__init__(outside)
        if empty and not isinstance(numbers, Rooms):
            raise ModelError("only the numbers of rooms may be `empty`; let a range of numbers start at 0")
        self._empty, self._characters = empty, _characters({0: "empty"}) if empty else {}
        self._rooms = numbers if isinstance(numbers, Rooms) else None
        if self._rooms and self._rooms._outside:
            self._outside = [*self._outside, self._rooms._outside]
        self._is_area = isinstance(numbers, str) and numbers == "area"
        if isinstance(numbers, Rooms):
            self._numbers = range(1, limits.NUMBERED_ROOM + 1)
        else:
            self._numbers = _GIVEN_AREAS if self._is_area else declared_range(cast("range | None", numbers))

    def _domain(self, grid: Grid, values: Values) -> Any:
        if self._is_area:
            # A given that is too large stays in the domain, so that a rule refuses it and says why.
            return range(1, max([self._area(grid, values), 1, *(value for _, value in values.get("givens", ()))]) + 1)
        if self._rooms is None:
            return super()._domain(grid, values)
        rooms = values[self._rooms._name]
        if (largest := max(rooms.sizes, default=0)) > limits.NUMBERED_ROOM:
            raise InputError(f"a room has {largest} cells, but the limit for this puzzle is {limits.NUMBERED_ROOM}")
        # A domain of one value would be drawn as a given. A given that is too large is for the rules to refuse.
        least = 0 if self._empty else 1
        tops = np.maximum(_room_sizes(rooms), least + 1)
        for cell, number in values.get("givens", ()):
            tops[cell] = max(tops[cell], number)
        return [[range(least, top + 1) for top in row] for row in tops.tolist()]

    def _declare(self, model: Model, grid: Grid, values: Values, givens: Givens | None) -> Expr:
        cells = super()._declare(model, grid, values, givens)
        if self._is_area and cells._high > (area := self._area(grid, values)):
            model.rule(f"{{}} is at most {area}, the number of cells", cells <= area)
        if self._rooms is not None:
            sizes, takes_answer = _room_sizes(values[self._rooms._name]), ~self._closed(grid, values)
            if not self._empty:
                alone = (sizes == 1) & takes_answer
                model.rule("the room at {} has just one cell", cells[alone] == 1, each=grid._listed(alone))
            for cell, number in values.get("givens", ()):
                if number > sizes[cell]:
                    model.rule(f"the number at {cell} is at most the size of its room", cells[cell] <= sizes[cell])
        return cells

    def _area(self, grid: Grid, values: Values) -> int:
        return int((~self._closed(grid, values)).sum())

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.digits(answer, looks={0: "empty"} if self._empty else None)

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str | None:
        if not self._empty or 0 not in values:
            return None
        if values == (0,):
            return "{} [holds a number|hold numbers]" if negated else "{} [stays|stay] empty"
        numbers = ", ".join(str(value) for value in values if value)
        return f"{{}} [is|are] {'not ' * negated}{numbers} or empty"


def _room_sizes(rooms: RoomLayout) -> Ints:
    """For each cell, the size of its room, or 0 if it is in none."""
    return np.array([*rooms.sizes, 0])[rooms._labels]


class Symbols(InEachCell):
    """With one look, such as `"star"`, a cell is 1 if it holds that. With a list, its value is its look's position.

    The cells of the field `placed` are 1 from the start.
    """

    def __init__(
        self, looks: str | Sequence[str], *, outside: Outside = (), placed: InCells[Any] | None = None
    ) -> None:
        super().__init__(outside)
        self._filled = placed
        self._looks: str | Mapping[int, str] = looks if isinstance(looks, str) else dict(enumerate(looks))
        self._numbers = range(2 if isinstance(looks, str) else len(looks))
        self._characters = _characters({1: looks, 0: "empty"} if isinstance(looks, str) else dict(enumerate(looks)))
        self._given_as = {} if isinstance(looks, str) else self._characters

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.symbols(answer, self._looks)

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str | None:
        if isinstance(thing := self._looks, str):
            article = "an" if thing[0] in "aeiou" else "a"
            holds = f"{{}} [holds {article} {thing}|hold {thing}s]"
            return holds if bool(values[0]) != negated else f"{{}} [has|have] no {thing}"
        names = [thing[value] for value in values]
        if not self._characters:
            return None
        if names in (["slash"], ["backslash"]):  # the other looks that come in lists are adjectives
            return f"{{}} [is|are] {'not ' * negated}[a {names[0]}|{names[0]}es]"
        words = (LOOKS[name].character if name.startswith("triangle-") else name.replace("-", " ") for name in names)
        return f"{{}} [is|are] {'not ' * negated}{' or '.join(words)}"


class Letters(InEachCell):
    """A cell is 0 if it is empty, and otherwise holds a letter: 1 is A. `count` says how many letters there are."""

    _numbers = range(1, len(LETTERS) + 1)
    _given_as = LETTERS

    def __init__(self, count: Setting[int], *, outside: Outside = ()) -> None:
        super().__init__(outside)
        self._count, self._looks = count, {0: "empty"} | {value: letter for letter, value in LETTERS.items()}
        self._characters = _characters(self._looks)

    def _domain(self, grid: Grid, values: Values) -> Any:
        """A given past the last letter stays in the domain, so that the rules refuse it and say why."""
        return range(max([values[self._count._name], *(value for _, value in values.get("givens", ()))]) + 1)

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.digits(answer, looks=self._looks)

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str:
        *most, last = (self._looks[value] for value in sorted(values, key=lambda value: not value))
        return f"{{}} [is|are] {'not ' * negated}{', '.join(most)}{' or ' * bool(most)}{last}"


def _characters(looks: Mapping[int, str]) -> dict[str, int]:
    if all(look == str(value) for value, look in looks.items()):
        return {}
    return {LOOKS[look].character if look in LOOKS else look: value for value, look in looks.items()}
