"""A puzz.link link whose body is its parts, one after another."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from string import ascii_lowercase, digits
from typing import Any, Self

import numpy as np

from puzzlekit.codes.parts import Held, Part, check_nothing_lost, held_by, needed
from puzzlekit.errors import InputError
from puzzlekit.fields.areas import Cages
from puzzlekit.fields.base import UNKNOWN, Field, Values
from puzzlekit.fields.lines import Pairs
from puzzlekit.fields.margins import MarginLists
from puzzlekit.fields.rooms import Rooms
from puzzlekit.fields.settings import Setting
from puzzlekit.fields.symbols import Arrow, Arrows, Direction
from puzzlekit.fields.tiles import Tile, Tiles
from puzzlekit.formats import Link, puzzlink
from puzzlekit.formats.board import Shape
from puzzlekit.formats.regions import regions_within, walls_round
from puzzlekit.formats.run_lengths import check_length, stray
from puzzlekit.model.blocks import Flags
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid

_MARK = -1  # how the codecs of `formats.puzzlink` are told of a question mark
_WAYS: tuple[Direction | None, ...] = (None, "up", "down", "left", "right")
_WALLS = " walls"  # where the borders wait among the values until the holes have been read
_COLOURS = ("grey", "white", "black")
_BASE36, _STRETCH = digits + ascii_lowercase, 18


class PuzzLink(tuple[str, ...]):
    """The value of a plugin's `puzzlink`: its kinds on the site, with spaces between them, and the parts of the body.

    Links are written with the first kind. `flags` gives the switch that each letter before the size turns on, or
    None if the letter changes no rule. Any other letter is refused, by its name in `refused` if it has one.
    `variants` gives the switch that is on for each of the kinds that has other rules than the first.
    """

    def __new__(cls, kinds: str | Sequence[str], *parts: Part | str, **options: Any) -> Self:
        return super().__new__(cls, kinds.split() if isinstance(kinds, str) else kinds)

    def __init__(
        self,
        kinds: str | Sequence[str],
        *parts: Part | str,
        flags: Mapping[str, Setting[bool] | None] | None = None,
        refused: Mapping[str, str] | None = None,
        variants: Mapping[str, Setting[bool]] | None = None,
    ) -> None:
        self._parts = [_Separator(part) if isinstance(part, str) else part for part in parts]
        self._flags, self._refused, self._variants = flags or {}, refused or {}, variants or {}

    def _read(self, link: Link) -> dict[str, Any]:
        link.check_flags("".join(self._flags), **self._refused)
        values: dict[str, Any] = {switch._name: True for flag in link.flags if (switch := self._flags[flag])}
        values |= {switch._name: link.kind == kind for kind, switch in self._variants.items()}
        rest = link.body
        for part in self._parts:
            rest = part._read(rest, link.shape, values)
        puzzlink.check_finished(rest)
        for part in self._parts:
            part._finish(link.shape, values)
        return values

    def _write(self, kind: str, shape: Shape, values: Values, defaults: Values) -> Link:
        switches = {flag: switch._name for flag, switch in self._flags.items() if switch}
        variants = {switch._name: other for other, switch in self._variants.items()}
        check_nothing_lost("a link", held_by(self._parts) | {*switches.values(), *variants}, values, defaults)
        kind = next((other for name, other in variants.items() if values[name]), kind)
        body = "".join(part._write(values, shape) for part in needed(self._parts, values))
        return Link(kind, shape, body, "".join(flag for flag, name in switches.items() if values[name]))


class _Separator(Part):
    """Text that stands between two parts. A link may end before it."""

    def __init__(self, text: str) -> None:
        self._text, self._fields, self._optional = text, [], False

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        if text and not text.startswith(self._text):
            raise stray(text[0], "the link")
        return text.removeprefix(self._text)

    def _write(self, values: Values, shape: Shape) -> str:
        return self._text


class HexNumbers(Part):
    """The site's usual numbers: hexadecimal, with letters from g to z for runs of blanks.

    A question mark is refused unless the field takes one as a clue or as a blank. Where the field holds something
    other than the numbers themselves, `read` and `write` turn each to and fro.
    """

    def __init__(
        self,
        *fields: Held,
        read: Callable[[int], Any] = int,
        write: Callable[[Any], int] = int,
        optional: bool = False,
    ) -> None:
        super().__init__(*fields, optional=optional)
        self._value_of, self._number_of, first = read, write, self._fields[0]
        self._unknown: puzzlink.Unknown = _MARK if first._takes_unknown else None if UNKNOWN in first._blanks else ...

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        (numbers,), rest = self._take(text, (1, count), unknown=self._unknown)
        return [None if each is None else UNKNOWN if each == _MARK else self._value_of(each) for each in numbers], rest

    def _encode(self, slots: list[Any]) -> str:
        numbers = [None if slot is None else _MARK if slot == UNKNOWN else self._number_of(slot) for slot in slots]
        return self._spell([numbers], unknown=_MARK)

    _take = staticmethod(puzzlink.take_numbers)
    _spell = staticmethod(puzzlink.write_numbers)


class SmallNumbers(HexNumbers):
    """Numbers from 0 to 4, where one digit also stands for up to two blanks after it."""

    _take = staticmethod(puzzlink.take_small_numbers)
    _spell = staticmethod(puzzlink.write_small_numbers)


class NumberLists(Part):
    """Lists in the margin. Each has room for as many numbers as its line could have runs, from the board outwards."""

    def __init__(self, *lists: MarginLists) -> None:
        super().__init__(*lists)
        self._lists = lists

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        rooms = {field._name: field._rooms(shape) for field in self._lists}
        (numbers,), rest = puzzlink.take_numbers(text, (1, sum(map(sum, rooms.values()))))
        slots = iter(numbers)
        for name, sizes in rooms.items():
            values[name] = [tuple(filter(None, islice(slots, size)))[::-1] for size in sizes]
        return rest

    def _write(self, values: Values, shape: Shape) -> str:
        lines = [each for field in self._lists for each in zip(values[field._name], field._rooms(shape), strict=True)]
        if any(len(numbers) > size for numbers, size in lines):
            raise InputError("a link cannot hold a clue with more runs than fit in its line; convert to text or json")
        return puzzlink.write_numbers([*numbers[::-1], *[None] * (size - len(numbers))] for numbers, size in lines)


class Tokens(Part):
    """A code of the kind's own: a match of `pattern` for each slot, which `read` and `write` turn to and fro.

    Letters from `skip` to z stand for runs of blanks. Without `skip`, `write` is given None for a blank.
    """

    def __init__(
        self, field: Held, pattern: str, read: Callable[[str], Any], write: Callable[[Any], str], skip: str = ""
    ) -> None:
        super().__init__(field)
        self._pattern, self._value_of, self._token_of, self._skip = pattern, read, write, skip

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        text = self._skip * count + text if text[:1] in ("", "/") else text  # the site leaves out an empty board
        tokens, rest = puzzlink.take_tokens(text, count, self._pattern, skip=self._skip)
        return [token and self._value_of(token) for token in tokens], rest

    def _encode(self, slots: list[Any]) -> str:
        if not self._skip:
            return "".join(map(self._token_of, slots))
        tokens = (None if slot is None else self._token_of(slot) for slot in slots)
        return puzzlink.write_tokens(tokens, skip=self._skip)


class Table(Tokens):
    """A code of the kind's own that is listed in full: `values` gives the value of each token."""

    def __init__(self, field: Held, values: Mapping[str, Any], skip: str = "") -> None:
        tokens = {value: token for token, value in values.items()}

        def write(value: Any) -> str:
            if value not in tokens:
                raise InputError(f"a link cannot hold the clue {value}; convert to text or json")
            return tokens[value]

        pattern = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
        super().__init__(field, pattern, values.__getitem__, write, skip)


class Triples(Part):
    """A blank or one of two values in each place, such as Masyu's circles, with three places to a base-27 digit."""

    def __init__(self, field: Field[Any], first: Any = "white", second: Any = "black") -> None:
        super().__init__(field)
        self._values = [None, first, second]

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        length = -(-count // 3)
        tokens, rest = puzzlink.take_tokens(text or "0" * length, length, "[0-9a-q]")
        rest = "" if rest == ".0" else rest  # a published link ends so; it holds no clue, and the site ignores it
        return [self._values[int(str(token), 27) // unit % 3] for token in tokens for unit in (9, 3, 1)][:count], rest

    def _encode(self, slots: list[Any]) -> str:
        thirds = [*map(self._values.index, slots), 0, 0]
        triples = zip(thirds[::3], thirds[1::3], thirds[2::3], strict=False)
        return "".join((digits + ascii_lowercase)[9 * first + 3 * second + third] for first, second, third in triples)


class NumberedArrows(Tokens):
    """Arrows with numbers, as in Yajilin: a digit for the direction, and then the number in hexadecimal.

    For a field of tiles, as in Castle Wall, a digit for the colour comes first.
    """

    def __init__(self, field: Arrows | Tiles) -> None:
        arrow = "[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}"
        if isinstance(field, Tiles):
            super().__init__(field, f"[0-2](?:{arrow})", _read_tile, _write_tile, "a")
        else:
            super().__init__(field, arrow, _read_arrow, _write_arrow, "a")


def _read_tile(token: str) -> Tile:
    arrow = _read_arrow(token[1:])
    return Tile(_COLOURS[int(token[0])], None if arrow == UNKNOWN else arrow)


def _write_tile(tile: Tile) -> str:
    return f"{_COLOURS.index(tile.colour)}{_write_arrow(tile.label or UNKNOWN)}"


def _read_arrow(token: str) -> Arrow | str:
    way, number = _WAYS[int(token.lstrip("-")[0]) % 5], token.lstrip("-")[1:]
    if number == ".":
        return Arrow(way, UNKNOWN) if way else UNKNOWN
    return Arrow(way, int(number, 16))


def _write_arrow(arrow: Arrow | str) -> str:
    way, number = (_WAYS.index(arrow.direction), arrow.number) if isinstance(arrow, Arrow) else (0, UNKNOWN)
    if not isinstance(number, int):
        return f"{way}."
    return f"{way}{number:x}" if number < 16 else f"{way + 5}{number:x}" if number < 256 else f"-{way}{number:x}"


class Marks(Part):
    """Marked cells. A digit up to h is a mark and 0 to 17 blanks after it, and i to z are 1 to 18 blanks."""

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        slots: list[bool | None] = [] if text else [None] * count  # no text is the site's empty board
        at = 0
        while len(slots) < count and at < len(text):
            if (digit := _BASE36.find(text[at])) < 0:
                raise stray(text[at], "the link")
            slots += [digit < _STRETCH or None, *[None] * (digit % _STRETCH)]
            at += 1
        check_length(len(slots), count, "the link")
        return slots, text[at:]

    def _encode(self, slots: list[Any]) -> str:
        stretches = re.findall(f".0{{0,{_STRETCH - 1}}}", "".join("1" if slot else "0" for slot in slots))
        return "".join(_BASE36[len(each) - 1 + _STRETCH * (each[0] == "0")] for each in stretches)


class Bits(Part):
    """Marked cells, such as holes, with a bit for each cell and five cells to a base-32 digit."""

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        length = -(-count // 5)
        digits, rest = puzzlink.take_tokens(text or "0" * length, length, "[0-9a-v]")
        return [bit == "1" or None for digit in digits for bit in f"{int(str(digit), 32):05b}"][:count], rest

    def _encode(self, slots: list[Any]) -> str:
        return puzzlink.write_walls([np.array([slot is not None for slot in slots], bool)])


class Borders(Part):
    """The borders of rooms, or of cages that cover the board.

    A border that ends inside a room is dropped, unless there is a field of pairs to keep such `loose` ones in.
    """

    def __init__(self, areas: Rooms | Cages[Any], *, loose: Pairs | None = None) -> None:
        super().__init__(*filter(None, [areas, loose]))
        self._areas, self._loose = areas, loose
        self._gaps = areas._outside if isinstance(areas, Rooms) else None

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        walls, rest = puzzlink.take_walls(text, shape)
        self._enclose(walls, (), shape, values)
        if self._gaps:
            values[_WALLS] = walls
        return rest

    def _finish(self, shape: Shape, values: dict[str, Any]) -> None:
        """Holes come later in a link, and they part rooms as borders do."""
        if self._gaps:
            self._enclose(values.pop(_WALLS), values.get(self._gaps._name, ()), shape, values)

    def _enclose(self, walls: list[Flags], gaps: Sequence[Cell], shape: Shape, values: dict[str, Any]) -> None:
        gap = Grid(*shape).mask(gaps)
        walls = [walls[0] | gap[:, :-1] | gap[:, 1:], walls[1] | gap[:-1] | gap[1:]]
        labels = regions_within(*walls)
        values[self._areas._name] = self._areas._from_labels(labels, shape)
        if self._loose:
            inside = np.concatenate([each.ravel() for each in map(np.greater, walls, walls_round(labels))])
            values |= self._loose._from_slots(inside.astype(int).tolist(), shape, values)

    def _write(self, values: Values, shape: Shape) -> str:
        walls = np.concatenate([each.ravel() for each in walls_round(self._areas._labels(values, shape))])
        if self._loose:
            walls |= np.array([slot is not None for slot in self._loose._to_slots(values, shape)], bool)
        text = puzzlink.write_walls(np.split(walls, [shape[0] * (shape[1] - 1)]))
        if self._loose:
            read, meant = np.array(puzzlink.read_regions(text, shape)), np.array(self._areas._labels(values, shape))
            if len(np.unique(read[meant >= 0])) > meant.max() + 1:
                name = self._loose._name
                raise InputError(f"a link cannot hold {name} that cut a room in two; convert to text or json")
        return text


class Bars(Part):
    """Marks between neighbours, in the code for borders. They need not enclose anything."""

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        if not text and self._optional:
            return text
        walls, rest = puzzlink.take_walls(text, shape)
        values |= self._fields[0]._from_slots([int(wall) for each in walls for wall in each.flat], shape, values)
        return rest

    def _write(self, values: Values, shape: Shape) -> str:
        walls = np.array([slot is not None for slot in self._fields[0]._to_slots(values, shape)], bool)
        return puzzlink.write_walls(np.split(walls, [shape[0] * (shape[1] - 1)]))


class Parameter(Part):
    """A setting's number in decimal, and then a slash."""

    def __init__(self, setting: Setting[int]) -> None:
        super().__init__(setting)
        self._setting = setting

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        number, _, rest = text.partition("/")
        try:
            values[self._setting._name] = self._setting._parse(number)
        except InputError as error:
            raise InputError(f"the link's {self._setting._name}: {error.reason}") from None
        return rest

    def _write(self, values: Values, shape: Shape) -> str:
        return f"{values[self._setting._name]}/"
