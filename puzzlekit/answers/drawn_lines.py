"""Cut a drawing in text into a lattice: its dots, the marks between them, and the squares that they enclose.

The drawing is typed by a player, as in `+-+` and `|3|` at any width, or is the one that `run` or `hint` prints.
"""

import re
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import InputError
from puzzlekit.formats import plain_text
from puzzlekit.formats.board import Shape

Marks = NDArray[Any]

BLANK = -1
CROSSES = "xX×"
ACROSS, DOWN = "-_=─━═", "|│┃║"

_DRAWN = re.compile(r"[+|·•─-╿]|[.o*] *- *[.o*-]")
_BOX = re.compile("[─-╰]")
_HIGHLIGHTS = str.maketrans("{}[]!", "     ")  # those of a hint
_WORDS = re.compile(r"[A-WYZa-np-wyz]{2}|```")


def is_drawing(text: str) -> bool:
    return _DRAWN.search(text) is not None


class Lattice:
    """Dots in so many rows and columns. The lines of text hold dots and squares in turn."""

    def __init__(self, lines: list[tuple[int, str]], xs: range) -> None:
        self._lines, self._xs = lines, xs
        self.shape = len(lines) // 2 + 1, len(xs)

    @classmethod
    def typed(cls, text: str, shape: Shape) -> "Lattice":
        """A drawing with a character for every dot, without the words and the empty lines round it."""
        rows, cols = shape
        lines = [(number, part.rstrip()) for number, line in _lines(text) for part in line.split("/")]
        filled = [index for index, (_, line) in enumerate(lines) if line]
        lines = lines[filled[0] : filled[-1] + 1] if filled else []
        if len(lines) != 2 * rows - 1:
            raise InputError(
                f"a whole drawing has {2 * rows - 1} lines, dots and cells in turn as in +-+ and |3|, not {len(lines)}"
            )
        top = lines[0][1]
        left = len(top) - len(top.lstrip())
        pitch = max((len(top) - 1 - left) // max(cols - 1, 1), 2)
        xs = range(left, left + (cols - 1) * pitch + 1, pitch)
        for number, line in lines[::2]:
            if len(line) != xs.stop or line[:left].strip() or any(line[x].isspace() for x in xs):
                raise InputError(f"expected {cols} evenly spaced dots, lined up with those of the other rows", number)
        for number, line in lines[1::2]:
            if any(mark in DOWN and x not in xs for x, mark in enumerate(line)):
                raise InputError("a | does not stand under a dot; line it up", number)
        return cls(lines, xs)

    @classmethod
    def printed(cls, text: str, cells: Shape) -> "Lattice | None":
        """The corners of a board that was printed with all its grid lines, or None if there is none of that shape."""
        lines = list(enumerate(plain_text(text).split("\n"), 1))
        boxed = [index for index, (_, line) in enumerate(lines) if _BOX.search(line)]
        if not boxed or boxed[-1] - boxed[0] != 2 * cells[0]:
            return None
        lines = lines[boxed[0] : boxed[-1] + 1]
        xs = [found.start() for _, line in lines for found in _BOX.finditer(line)]
        pitch, rest = divmod(max(xs) - min(xs), cells[1])
        return None if rest or pitch < 2 else cls(lines, range(min(xs), max(xs) + 1, pitch))

    def across(self, line: str, *, others: bool = False) -> Marks:
        """Between each two dots in a row: 1 for a character of `line`, 0 for a cross, and otherwise BLANK.

        Any other character is refused, unless `others` may be there.
        """
        marks = np.full((self.shape[0], self.shape[1] - 1), BLANK)
        for row, col in product(*map(range, marks.shape)):
            number, text = self._lines[2 * row]
            marks[row, col] = _meaning(text[self._xs[col] + 1 : self._xs[col + 1]], line, others, number)
        return marks

    def down(self, line: str, *, others: bool = False) -> Marks:
        """The same between each two dots in a column."""
        rows = [[_meaning(text[x : x + 1], line, others, at) for x in self._xs] for at, text in self._lines[1::2]]
        return np.array(rows, dtype=int).reshape(self.shape[0] - 1, self.shape[1])

    def dots(self) -> list[list[str]]:
        return [[text[x : x + 1] for x in self._xs] for _, text in self._lines[::2]]

    def squares(self) -> list[list[str]]:
        return [[text[x + 1 : x + self._xs.step] for x in self._xs[:-1]] for _, text in self._lines[1::2]]


def line_ends(across: Marks, down: Marks) -> Marks:
    """How many lines end at each dot."""
    wide, tall = np.pad(across == 1, ((0, 0), (1, 1))), np.pad(down == 1, ((1, 1), (0, 0)))
    ends: Marks = np.sum([wide[:, :-1], wide[:, 1:], tall[:-1], tall[1:]], axis=0)
    return ends


def decided(marks: Marks, finished: bool) -> Marks:
    """A blank is no line in a finished drawing, and undecided in any other."""
    return np.where(marks == BLANK, np.array(0 if finished else None, dtype=object), marks)


def _lines(text: str) -> list[tuple[int, str]]:
    numbered = enumerate(plain_text(text).translate(_HIGHLIGHTS).expandtabs().splitlines(), 1)
    return [(number, line) for number, line in numbered if not _WORDS.search(line)]


def _meaning(marks: str, line: str, others: bool, number: int) -> int:
    found = {1 if mark in line else 0 if mark in CROSSES else None for mark in marks if not mark.isspace()}
    if others:
        return 1 if 1 in found else 0 if "×" in marks else BLANK
    if len(found) > 1 or None in found:
        raise InputError(f"{marks[:20]!r} is not an edge; use {line[0]} for a line and x for none", number)
    return 1 if 1 in found else 0 if found else BLANK
