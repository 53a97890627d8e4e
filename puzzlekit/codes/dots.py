"""A field of `Dots` in a puzz.link link and in a game ID. Both go through its places in reading order."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from puzzlekit.codes.parts import Part
from puzzlekit.formats.run_lengths import check_length, skip_length, skipping, stray

_COLOURS = ("white", "black")
_SPAN = 7
"""The most blanks that a dot's own digit stands for."""


class HexDots(Part):
    """A hexadecimal digit is a dot's colour, plus twice the number of blanks after it. g to z are 1 to 20 blanks."""

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        slots: list[str | None] = [] if text else [None] * count  # no text is the site's empty board
        at = 0
        while len(slots) < count and at < len(text):
            if blanks := skip_length(text[at], "g"):
                slots += [None] * blanks
            elif text[at] in "0123456789abcdef":
                blanks, colour = divmod(int(text[at], 16), 2)
                slots += [_COLOURS[colour], *[None] * min(blanks, count - len(slots) - 1)]
            else:
                raise stray(text[at], "the link")
            at += 1
        check_length(len(slots), count, "the link")
        return slots, text[at:]

    def _encode(self, slots: list[Any]) -> str:
        marks = "".join("." if slot is None else str(_COLOURS.index(slot)) for slot in slots)
        stretches = re.findall(rf"[01]\.{{0,{_SPAN}}}|\.", marks)
        digits = [None if each == "." else int(each[0]) + 2 * (len(each) - 1) for each in stretches]
        if digits[-1] is not None:  # the site lets the last dot's blanks run past the end
            digits[-1] = digits[-1] % 2 + 2 * _SPAN
        return "".join(skipping(digits, "g", "{:x}".format))


class DotGaps(Part):
    """a to y are 0 to 24 blanks and a white dot, a capital is the same with a black dot, and z is 25 blanks."""

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        slots: list[str | None] = []
        for letter in text:
            if not re.fullmatch("[a-zA-Y]", letter):
                raise stray(letter, "the game ID")
            slots += [None] * ascii_lowercase.index(letter.lower()) + [_COLOURS[letter.isupper()]] * (letter != "z")
            check_length(max(len(slots), count), count, "the game ID")
        return slots + [None] * (count - len(slots)), ""

    def _encode(self, slots: list[Any]) -> str:
        letters, blanks = [], 0
        for slot in slots:
            if slot is None:
                blanks += 1
            else:
                letter = ascii_lowercase[blanks % 25]
                letters.append("z" * (blanks // 25) + (letter.upper() if slot == "black" else letter))
                blanks = 0
        return "".join(letters)
