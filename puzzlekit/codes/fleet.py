"""The end of a puzz.link link that lists the pieces to be placed, which the site calls its bank."""

import re
from typing import Any

from puzzlekit.cleaning.characters import quoted
from puzzlekit.codes.parts import Part
from puzzlekit.errors import InputError
from puzzlekit.fields.base import Values
from puzzlekit.fields.fleet import Fleet, in_order
from puzzlekit.formats import puzzlink
from puzzlekit.formats.board import Shape
from puzzlekit.formats.run_lengths import check_length
from puzzlekit.puzzle.polyominoes import all_of_size

_BASE36 = "0123456789abcdefghijklmnopqrstuvwxyz"
_LONGEST = {"c": 3, "d": 4, "e": 5}
"""The usual fleets have one ship of this length, two that are one cell shorter, and so on."""
_POLYOMINOES = {"t": 4, "p": 5}


class Bank(Part):
    """A fleet: two slashes and the letter of a usual one, or else the number of ships and each ship, after slashes."""

    def __init__(self, fleet: Fleet) -> None:
        super().__init__(fleet)
        self._fleet = fleet

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        if not text:
            raise InputError("the link is cut short: it does not give the fleet; copy the whole of it")
        if not text.startswith("/"):
            puzzlink.check_finished(text)
        count, *ships = text[1:].removesuffix("/").split("/")
        if not count and len(ships) == 1 and ships[0] in {*_LONGEST, *_POLYOMINOES, "z"}:
            values[self._fleet._name] = _usual(ships[0])
        elif re.fullmatch("[0-9]{1,9}", count):
            check_length(len(ships), int(count), "the link", "ships")
            values[self._fleet._name] = list(map(_read_ship, ships))
        else:
            raise InputError(f"{quoted(text)} is not a fleet that a link can have")
        return ""

    def _write(self, values: Values, shape: Shape) -> str:
        fleet = values[self._fleet._name]
        letter = next((letter for letter in (*_LONGEST, *_POLYOMINOES, "z") if _usual(letter) == fleet), None)
        return f"//{letter}" if letter else "/".join(["", str(len(fleet)), *map(_write_ship, reversed(fleet))])


def _usual(letter: str) -> tuple[str, ...]:
    if letter in _POLYOMINOES:
        return in_order(all_of_size(_POLYOMINOES[letter], True))
    longest = _LONGEST.get(letter, 0)
    return in_order(length for most in range(1, longest + 1) for length in range(1, most + 1))


def _read_ship(code: str) -> str:
    """Its width and its height in base 36, and then a bit for each cell, five to a base-32 digit."""
    if not re.fullmatch("[1-9a-z]{2}[0-9a-v]{1,245}", code):
        raise InputError(f"{quoted(code)} is not a ship that a link can have")
    width, height = int(code[0], 36), int(code[1], 36)
    marks = "".join(f"{int(digit, 32):05b}" for digit in code[2:]).replace("0", ".").replace("1", "#")
    return "/".join(marks[row * width : (row + 1) * width] for row in range(height))


def _write_ship(picture: str) -> str:
    rows = picture.split("/")
    bits = "".join(rows).replace(".", "0").replace("#", "1")
    digits = (_BASE36[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5))
    return _BASE36[len(rows[0])] + _BASE36[len(rows)] + "".join(digits).rstrip("0")
