"""What every kind of field provides: a check, a picture, a text form, and a flat list for links."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, Generic, TypeAlias, TypeVar

from puzzlekit.errors import ModelError
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.scene import Scene

V = TypeVar("V")
R = TypeVar("R", bound=range | None)
Values: TypeAlias = Mapping[str, Any]
"""The values of a puzzle's fields, by name."""

UNKNOWN: Final = "?"
"""The value of a clue whose number is not shown."""
LETTERS: Final = {letter: value for value, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVW", 1)}
"""The value of each letter. They stop short of X, which players write in an empty cell."""


class Field(Generic[V]):
    """A declaration in a plugin's class. On a puzzle, the attribute of the same name holds its value, a `V`.

    Its methods are private, since the core alone calls them.
    """

    _name = ""
    _stored: Any
    """The type hint by which its JSON is read."""
    _default: Any = ()
    _droppable = False
    """Whether the generator may drop its items one by one."""
    _noun = "clue"
    """What one of its items is called in a message."""
    _blanks = ".-_0"
    """The characters that may be typed where there is no clue, unless they mean something else."""
    _on: "Field[Any] | None" = None
    """The field of cells that each of its clues stands on, as a number stands on a wall."""

    _grid_type: type[Grid] = Grid
    """The grid of the puzzle that declares it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, puzzle: object, owner: type | None = None) -> V:
        # A puzzle's own value hides this. Only `dataclass` gets here, when it asks the class for the default.
        default: V = self._default
        return default

    def _checked(self, value: Any, shape: Shape, values: Values) -> V:
        """The value in its one standard order, so that equal puzzles compare equal. A wrong one is an `InputError`."""
        raise NotImplementedError

    def _implied(self, values: Values, shape: Shape) -> dict[str, Any]:
        """New values of earlier fields that follow from this one's, once it has been checked."""
        if self._on is None:
            return {}
        cells = [*values[self._on._name], *(clue[0] for clue in values[self._name])]
        return {self._on._name: self._on._checked(cells, shape, values)}

    def _draw(self, scene: Scene, values: Values) -> None:
        raise NotImplementedError

    # As text, a field has a part of its own, unless it shares the main board (see `InCells`).

    def _parts(self) -> tuple[str, ...]:
        """The names of its sections. The first may go without its name, if it is the puzzle's main board."""
        return (self._name,)

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        """The board's shape, which only a field that `_shows_shape` must find for itself, and the value."""
        raise NotImplementedError

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        raise NotImplementedError

    _shows_shape = False
    _is_needed = False
    """Whether a text must have its section."""

    # Links and game IDs hold a field as a flat list with a slot for each place, and None where there is no clue.

    def _slot_count(self, shape: Shape, values: Values) -> int:
        raise ModelError(f"a field of {type(self).__name__} has no slots, so this code cannot hold {self._name}")

    def _to_slots(self, values: Values, shape: Shape) -> list[Any]:
        raise NotImplementedError

    def _from_slots(self, slots: Sequence[Any], shape: Shape, values: Values) -> dict[str, Any]:
        """The values of this field, and of any that it stands on."""
        raise NotImplementedError

    @property
    def _takes_unknown(self) -> bool:
        """Whether a slot may hold `UNKNOWN`."""
        return False

    # A generator fills the slots too.

    def _choices(self, shape: Shape) -> list[Any]:
        """The values to try in a slot, the likeliest first. With none, its clues cannot be read off a solution."""
        return []

    @property
    def _unknown(self) -> Any:
        """What a slot holds where there is a clue whose value is not shown, or None if that cannot be."""
        return UNKNOWN if self._takes_unknown else None


def declared_range(numbers: R) -> R:
    if numbers is not None and not (isinstance(numbers, range) and numbers and numbers.step == 1):
        raise ModelError(f"a field's numbers are a range, as range(1, 10) is for 1 to 9, not {numbers!r:.40}")
    return numbers


def numbers_for(numbers: range | None, shape: Shape) -> range:
    """A field that is given no range takes 1 to the size of the board."""
    return range(1, max(shape) + 1) if numbers is None else numbers


def numbers_to_try(numbers: range | None, shape: Shape) -> list[int]:
    """The clues that a generator chooses from. A range may be huge, so it is cut a little past the board's area."""
    return list(numbers_for(numbers, shape)[: shape[0] * shape[1] + 10])


def placed(slots: Iterable[Any], cols: int) -> list[tuple[Cell, Any]]:
    """The slots that hold something, each with its cell on a board of so many columns."""
    return [(Cell(*divmod(at, cols)), value) for at, value in enumerate(slots) if value is not None]
