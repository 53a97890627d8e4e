"""The field of cages: areas of the board that each have a clue."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar, overload

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.fields.base import Field, Values
from puzzlekit.formats import (
    checked_areas,
    checked_number,
    read_cages,
    write_cages,
)
from puzzlekit.formats.board import Shape
from puzzlekit.formats.checks import cut_off
from puzzlekit.formats.regions import Labels
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.scene import Scene

C = TypeVar("C", bound=tuple[Any, ...])
Look = Literal["dashed", "bold"]


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    total: int

    @property
    def _in_a_sentence(self) -> tuple[Cell, int]:
        return self.cells[0], self.total


class Cages(Field[tuple[C, ...]], Generic[C]):
    """Areas that each have a number and need not cover the board. They are drawn `dashed`, or as `bold` rooms.

    `item` is a named tuple that holds one: its cells, its number and, if there are `signs`, what the sign after the
    number means. If it has a `label`, that is what is drawn. With `corners`, a cage may hang together by them.
    """

    _shows_shape = True
    _noun = "cage"
    _blanks = ".?"

    @overload
    def __init__(self: "Cages[Cage]", *, look: Look = ..., corners: bool = ...) -> None: ...
    @overload
    def __init__(
        self, item: Callable[..., C], *, signs: Mapping[str, str] | None = ..., look: Look = ..., corners: bool = ...
    ) -> None: ...
    def __init__(
        self, item: Any = Cage, *, signs: Mapping[str, str] | None = None, look: Look = "dashed", corners: bool = False
    ) -> None:
        self._item, self._signs, self._look, self._corners = item, signs, look, corners
        self._stored = tuple[item, ...]
        self._list = "sums" if signs is None else "clues"

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[C, ...]:
        if not value:
            return ()
        cages = [self._item(*cage) for cage in value]
        areas = checked_areas([cage[0] for cage in cages], shape, "cage", corners=self._corners)
        for cells, (_, number, *sign) in zip(areas, cages, strict=True):
            checked_number(number, range(1, limits.VALUE + 1), f"the {self._item._fields[1]} at {cells[0]}")
            if self._signs and sign[0] not in self._signs.values():
                known = " ".join(filter(None, dict.fromkeys(self._signs.values())))
                raise InputError(f"the cage at {cells[0]} has the {self._item._fields[2]} {sign[0]!r}; use {known}")
        return tuple(sorted(self._item(cells, *cage[1:]) for cells, cage in zip(areas, cages, strict=True)))

    def _draw(self, scene: Scene, values: Values) -> None:
        cages = values[self._name]
        if cages or self._look == "bold":
            outline = scene.regions if self._look == "bold" else scene.cages
            outline([cage[0] for cage in cages], [getattr(cage, "label", cage[1]) for cage in cages])

    def _parts(self) -> tuple[str, ...]:
        return self._name, self._list

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        if self._list not in parts:
            example = "A=3 B=12" if self._signs is None else "A=3+ B=12x C=2"
            raise InputError(f"expected a letter for each cell's cage, and then a line such as {self._list}: {example}")
        shape, cages = read_cages(parts[self._name], parts[self._list], shape=shape, largest=largest)
        for cells, number, sign in cages:
            if sign not in (self._signs or ("", "+")):
                raise InputError(f"the cage at {cells[0]} has the clue {number}{sign}, but cannot take that sign")
        return shape, [(*cage[:2], self._signs[cage[2]]) if self._signs else cage[:2] for cage in cages]

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        board, clues = write_cages(shape, [(cage[0], "".join(map(str, cage[1:]))) for cage in values[self._name]])
        return {self._name: board, self._list: clues or " "}

    def _labels(self, values: Values, shape: Shape) -> Labels:
        areas = [cage[0] for cage in values[self._name]]
        if sum(map(len, areas)) < shape[0] * shape[1]:
            raise InputError("a game ID or a link cannot hold a cell in no cage; convert to text or json")
        if self._corners and any(cut_off(cells) for cells in areas):
            raise InputError("a game ID or a link cannot hold a cage joined only at a corner; convert to text or json")
        return Grid(*shape).labels(areas)

    def _from_labels(self, labels: Labels, shape: Shape) -> Any:
        """Cages with no clues yet. The slots bring those."""
        return [(cells,) for cells in Grid(*shape).regions(labels)]

    def _choices(self, shape: Shape) -> list[Any]:
        numbers, signs = range(1, 4 * max(shape) + 1), sorted(set((self._signs or {}).values()) - {""})
        return [(number, sign) for number in numbers for sign in signs] if self._signs else list(numbers)

    def _slot_count(self, shape: Shape, values: Values) -> int:
        return len(values[self._name])

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        """With signs, a slot is written from the whole cage, and read as its number and its sign."""
        return [cage if self._signs else cage[1] for cage in values[self._name]]

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        clued = [(cage[0], clue) for cage, clue in zip(values[self._name], slots, strict=True) if clue is not None]
        return {self._name: [(cells, *clue) if self._signs else (cells, clue) for cells, clue in clued]}
