"""The field of ships that are to be placed on the board, which are shown beside it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from puzzlekit import limits
from puzzlekit.cleaning.characters import quoted
from puzzlekit.cleaning.lines import is_title, skip_title
from puzzlekit.errors import InputError
from puzzlekit.fields.base import Field, Values
from puzzlekit.formats import checked_number, read_lines
from puzzlekit.formats.board import Shape
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.polyominoes import canonical, cells_in
from puzzlekit.puzzle.scene import Scene

_LENGTHS = range(1, limits.SHIP_SIDE + 1)


class Fleet(Field[tuple[str, ...]]):
    """Ships, the largest first, each as a picture such as "###" or "#./##". A number stands for a straight one.

    Ships that differ only by a turn or a mirror get the same picture.
    """

    _stored = tuple[str | int, ...]

    def __init__(self, default: Iterable[str | int] = ()) -> None:
        self._default = in_order(default)

    def _checked(self, value: Any, shape: Shape, values: Values) -> tuple[str, ...]:
        return in_order(value)

    def _draw(self, scene: Scene, values: Values) -> None:
        scene.fleet(values[self._name])

    def _read(self, parts: Mapping[str, str], shape: Shape | None, square: bool, largest: int) -> tuple[Shape, Any]:
        assert shape
        ships: list[str] = []
        for number, line in read_lines(parts[self._name]):
            if ships and is_title(line):  # such as a greeting after the puzzle
                skip_title(line)
                continue
            try:
                words = (word for word in re.findall(r'[^\s,;"]+', line) if word.lower() != "none")
                ships += [_picture(int(word) if re.fullmatch("[0-9]{1,9}", word) else word) for word in words]
            except InputError as error:
                raise InputError(error.reason, number) from None
        if not parts[self._name].strip():
            raise InputError(
                f"{self._name} lists no ships; write their lengths, or none", parts[self._name].count("\n") + 1
            )
        return shape, ships

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        words = (ship.replace("#", "o") if "/" in ship else str(len(ship)) for ship in values[self._name])
        return {self._name: " ".join(words) or "none"}


def in_order(ships: Iterable[str | int]) -> tuple[str, ...]:
    listed = list(ships)
    if len(listed) > limits.SHIPS:
        raise InputError(f"the fleet has {len(listed):,} ships, but the limit is {limits.SHIPS:,}")
    pictures = {ship: _picture(ship) for ship in dict.fromkeys(listed)}
    return tuple(sorted((pictures[ship] for ship in listed), key=lambda picture: (-picture.count("#"), picture)))


def _picture(ship: str | int) -> str:
    if not isinstance(ship, str):
        return "#" * checked_number(ship, _LENGTHS, "the length of a ship")
    picture = re.sub("[oO]", "#", ship)
    if "#" not in picture or set(picture) - set("#./"):
        raise InputError(f"{quoted(ship)} is not a ship; write its length, or its rows as in o./oo")
    rows = picture.split("/")
    shape = len(rows), max(map(len, rows))
    checked_number(max(shape), _LENGTHS, "the length of a ship")
    if len(Grid(*shape).pieces(cells_in(picture))) > 1:
        raise InputError(f"the ship {quoted(ship)} is in more than one piece")
    return canonical(picture)
