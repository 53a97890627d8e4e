"""A game ID of Simon Tatham's whose description is its parts, with commas between them."""

import re
from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase
from typing import Any, Self

from puzzlekit import limits
from puzzlekit.codes.parts import Part, check_nothing_lost, held_by, needed
from puzzlekit.errors import InputError
from puzzlekit.fields.areas import Cages
from puzzlekit.fields.base import UNKNOWN, Field, Values
from puzzlekit.fields.margins import MarginLists
from puzzlekit.fields.rooms import Rooms
from puzzlekit.fields.settings import Setting
from puzzlekit.formats import GameId, checked_number, read_number, read_numbers, tatham
from puzzlekit.formats.board import Shape
from puzzlekit.formats.run_lengths import check_length, skip_length, stray


class Tatham(str):
    """The value of a plugin's `tatham`: the game's name in his collection, and the parts of its description.

    Of the letters after the size, `flags` gives the setting that each stands for, or else the one value that it may
    have, or a switch with the values that turn it off and on. Those in `ignored` only steer his generator.
    Any other is refused, by its name in `refused` if it has one.
    An ID is written only for sizes from `least` to `most`, which are those that the game opens.
    """

    def __new__(cls, name: str, *parts: Part, **options: Any) -> Self:
        return super().__new__(cls, name)

    def __init__(
        self,
        name: str,
        *parts: Part,
        flags: Mapping[str, Setting[Any] | str | tuple[Setting[bool], str, str]] | None = None,
        ignored: str = "d",
        refused: Mapping[str, str] | None = None,
        least: int = 1,
        most: int = limits.SIDE,
    ) -> None:
        self._parts, self._flags, self._ignored, self._refused = parts, flags or {}, ignored, refused or {}
        self._has_commas = any(isinstance(part, CommaNumbers) for part in parts)
        self._sizes = range(least, most + 1)

    def _read(self, game: GameId) -> dict[str, Any]:
        values: dict[str, Any] = {}
        options = game.options("".join([*self._flags, *self._ignored, *self._refused]))
        if missing := [key for key, each in self._flags.items() if isinstance(each, tuple) and key not in options]:
            raise InputError(f"the game ID lacks the parameter {missing[0]} after its size; copy the whole of it")
        for letter, value in options.items():
            meaning = self._flags.get(letter)
            if isinstance(meaning, Setting):
                values[meaning._name] = meaning._is_switch or meaning._parse(value)
            elif isinstance(meaning, tuple) and value in meaning[1:]:
                values[meaning[0]._name] = value == meaning[2]
            elif letter not in self._ignored and value != meaning:
                variant = self._refused.get(letter, f"the parameter {letter}{{}}").replace("{}", value)
                raise InputError(f"the game ID is for {self.title()} with {variant}, a variant that is not supported")
        least = sum(not part._optional for part in self._parts)
        most = len(self._parts)
        texts = game.fields(least, max(most, game.description.count(",") + 1) if self._has_commas else most)
        for part, text in zip(self._parts, [*texts[: most - 1], ",".join(texts[most - 1 :])], strict=True):
            if text or not part._optional:
                part._read(text, game.shape, values)
        return values

    def _write(self, size: str, shape: Shape, values: Values, defaults: Values) -> GameId:
        meanings = (each[0] if isinstance(each, tuple) else each for each in self._flags.values())
        settings = {each._name for each in meanings if isinstance(each, Setting)}
        check_nothing_lost("a game ID", held_by(self._parts) | settings, values, defaults)
        for side in shape:
            checked_number(side, self._sizes, f"for Simon Tatham's {self}, the size")
        for letter, meaning in self._flags.items():
            if isinstance(meaning, tuple):
                meaning = meaning[2] if values[meaning[0]._name] else meaning[1]
            value = values[meaning._name] if isinstance(meaning, Setting) else meaning
            size += letter * value if isinstance(value, bool) else f"{letter}{value}"
        return GameId(size, ",".join(part._write(values, shape) for part in needed(self._parts, values)))


class Decimals(Part):
    """Decimal numbers, with letters from a to z for runs of blanks."""

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        return tatham.read_numbers(text, (1, count)).rows[0], ""

    def _encode(self, slots: list[Any]) -> str:
        if UNKNOWN in slots:
            raise InputError("a game ID cannot hold the clue ?; convert to a link, text or json")
        return tatham.write_numbers([slots])


class Characters(Part):
    """A character for each clue, and the other letters from a to z for runs of blanks.

    The characters of `numbers` stand for `first` and the numbers after it. `others` gives the value of any more, where
    `"?"` is a cell that a number could stand on. With `trimmed`, the blanks after the last clue are left out.
    """

    def __init__(
        self,
        field: Field[Any],
        numbers: str = "",
        *,
        first: int = 0,
        others: Mapping[str, Any] | None = None,
        trimmed: bool = False,
    ) -> None:
        super().__init__(field)
        self._trimmed = trimmed
        self._symbols = {character: number for number, character in enumerate(numbers, first)} | dict(others or {})

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        if self._trimmed:
            text += "a" * (count - sum(1 if each in self._symbols else skip_length(each, "a") for each in text))
        return tatham.read_symbols(text, (1, count), self._symbols).rows[0], ""

    def _encode(self, slots: list[Any]) -> str:
        text = tatham.write_symbols([slots], self._symbols)
        return text.rstrip("".join(set(ascii_lowercase) - self._symbols.keys())) or text if self._trimmed else text


class TwoColours(Part):
    """Letters that skip some cells and then give a 0 or a 1 by their case.

    The last letter lands one past the end. Without `always_closed` it is left out when the last cell is given.
    """

    def __init__(self, field: Field[Any], *, always_closed: bool = True, optional: bool = False) -> None:
        super().__init__(field, optional=optional)
        self._always_closed = always_closed

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        return tatham.read_two_colours(text, (1, count)).rows[0], ""

    def _encode(self, slots: list[Any]) -> str:
        text = tatham.write_two_colours([slots])
        return text if self._always_closed or slots[-1] is None else text[:-1]


class Gaps(Part):
    """Marked cells. _ and a to y are 0 to 25 blanks and a mark, and z is 25 blanks. One more mark ends the list."""

    _LETTERS = "_" + ascii_lowercase[:-1]

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        slots: list[bool | None] = []
        for letter in text[: count + 2]:
            if letter not in self._LETTERS + "z":
                raise stray(letter, "the game ID")
            slots += [None] * 25 if letter == "z" else [*[None] * self._LETTERS.index(letter), True]
        check_length(max(len(slots) - 1, 0), count, "the game ID")
        return slots[:-1], ""

    def _encode(self, slots: list[Any]) -> str:
        gaps = map(len, "".join("1" if slot else "0" for slot in slots).split("1"))
        return "".join("z" * (skips := max(gap - 1, 0) // 25) + self._LETTERS[gap - 25 * skips] for gap in gaps)


class CommaNumbers(Part):
    """A number for every slot, with a comma between two. It must be the last part."""

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        check_length(text.count(",") + 1, count, "the game ID", "numbers")
        return [read_number(item) for item in text.split(",")], ""

    def _encode(self, slots: list[Any]) -> str:
        if None in slots or UNKNOWN in slots:
            raise InputError("a game ID cannot leave out a number; convert to a link, text or json")
        return ",".join(map(str, slots))


class Listed(Part):
    """An item for every slot, with a slash between two and nothing for a blank.

    By default an item is a number or, for lists in the margin, numbers with dots between them.
    With `pattern`, the items are its matches and nothing stands between them.
    """

    def __init__(
        self,
        *fields: Field[Any],
        read: Callable[[str], Any] | None = None,
        write: Callable[[Any], str] | None = None,
        pattern: str = "",
    ) -> None:
        super().__init__(*fields)
        has_lists, self._pattern = isinstance(fields[0], MarginLists), pattern
        self._value_of: Callable[[str], Any] = read or (_read_dotted if has_lists else read_number)
        self._item_of: Callable[[Any], str] = write or (_write_dotted if has_lists else str)

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        items = re.findall(self._pattern, text) if self._pattern else text.split("/")
        if self._pattern and "".join(items) != text:
            raise InputError("the game ID has a clue that cannot be read; is it for another kind of puzzle?")
        if len(items) != count:
            raise InputError(f"the game ID has {len(items)} clues, but its board calls for {count}")
        return [self._value_of(item) if item else None for item in items], ""

    def _encode(self, slots: list[Any]) -> str:
        return ("" if self._pattern else "/").join("" if slot is None else self._item_of(slot) for slot in slots)


class Walls(Part):
    """The borders of rooms or cages on a square board. With `repeats`, a count may follow a letter."""

    def __init__(self, areas: Rooms | Cages[Any], *, repeats: bool = False) -> None:
        super().__init__(areas)
        self._areas, self._repeats = areas, repeats

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        labels = tatham.read_regions(text, shape[0], repeats=self._repeats)
        values[self._areas._name] = self._areas._from_labels(labels, shape)
        return ""

    def _write(self, values: Values, shape: Shape) -> str:
        return tatham.write_regions(self._areas._labels(values, shape), repeats=self._repeats)


def _read_dotted(item: str) -> tuple[int, ...]:
    return tuple(filter(None, read_numbers(item.replace(".", " "))))


def _write_dotted(numbers: tuple[int, ...]) -> str:
    return ".".join(map(str, numbers))
