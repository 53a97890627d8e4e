"""A sheet of terminal characters that can be written on at any position."""

from itertools import groupby

from puzzlekit.render.characters import columns, harmless

_ANSI = {
    "faint": "2",
    "clue": "1",
    "entry": "36",
    "lit": "33",
    "reason": "1;34",
    "conclusion": "1;32",
    "differs": "1;35",
    "broken": "1;31",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "orange": "33",
    "blue": "34",
    "purple": "35",
    "pink": "95",
    "teal": "36",
    "brown": "2;33",
    "grey": "2",
    "black": "1",
    "white": "1",
}
"""The ANSI code of each style. Rich could write them, but importing its styles would slow every command's start."""


class Canvas:
    """Characters and their styles, by row and column. The column that a wide character spills into holds ""."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, str]]] = {}

    def put(self, y: int, x: int, text: str, style: str = "") -> None:
        row = self._rows.setdefault(y, {})
        for cluster in clusters(harmless(text)):
            width = columns(cluster)
            row.update({x + spilt: ("" if spilt else cluster, style) for spilt in range(width)})
            x += width

    def get(self, y: int, x: int) -> str:
        return self._rows.get(y, {}).get(x, (" ", ""))[0]

    def restyle(self, y: int, x: int, style: str) -> None:
        self._rows.setdefault(y, {})[x] = (self.get(y, x), style)

    def paste(self, other: "Canvas", y: int, x: int) -> None:
        """Copy another canvas, with its top left corner at the given position."""
        top, left, _, _ = other._bounds()
        for at, row in other._rows.items():
            self._rows.setdefault(y + at - top, {}).update({x + col - left: cell for col, cell in row.items()})

    @property
    def size(self) -> tuple[int, int]:
        """Lines and columns in use."""
        top, left, bottom, right = self._bounds()
        return bottom - top, right - left

    @property
    def corner(self) -> tuple[int, int]:
        """The first line and the first column in use."""
        return self._bounds()[:2]

    def lines(self, colour: bool) -> list[str]:
        top, left, bottom, _ = self._bounds()
        lines = []
        for y in range(top, bottom):
            row = self._rows.get(y, {})
            end = max((x + 1 for x, (char, _) in row.items() if char != " "), default=left)
            line = ""
            for style, run in groupby((row.get(x, (" ", "")) for x in range(left, end)), key=lambda cell: cell[1]):
                chars = "".join(char for char, _ in run)
                line += f"\x1b[{_ANSI[style]}m{chars}\x1b[0m" if colour and style else chars
            lines.append(line)
        return lines

    def _bounds(self) -> tuple[int, int, int, int]:
        used = {y: row for y, row in self._rows.items() if row}
        if not used:
            return 0, 0, 0, 0
        return min(used), min(map(min, used.values())), max(used) + 1, max(map(max, used.values())) + 1


def clusters(text: str) -> list[str]:
    """Each character that takes up room, with the accents after it and whatever is joined to it."""
    found: list[str] = []
    for char in text:
        if found and (not columns(char) or found[-1].endswith("\N{ZERO WIDTH JOINER}")):
            found[-1] += char
        else:
            found.append(char)
    return found
