"""The text of a board of hexagons, whose second, fourth and later even-numbered rows are indented by half a cell."""

import re
from collections.abc import Callable
from itertools import pairwise

from puzzlekit.errors import InputError


def shifted(board: str) -> str:
    """Indent every other row of a board whose cells are spaced."""
    rows = board.split("\n")
    half = (len(rows[0]) + 1) // len(rows[0].split()) // 2
    return "\n".join(" " * half * (number % 2) + row for number, row in enumerate(rows))


def unshifted(text: str, is_row: Callable[[str], bool]) -> str:
    """Take the indents away. They may be left out, but rows that are indented in another way show another board."""
    lines = text.split("\n")
    rows = {number: line for number, line in enumerate(lines, 1) if line.strip() and is_row(line.strip())}
    width = max((len(line.split()) for line in rows.values()), default=0)  # a line that gives the size is shorter
    found = ((number, re.match(r"\s*(\S+)", line)) for number, line in rows.items() if len(line.split()) == width)
    firsts = [(number, first) for number, first in found if first]
    for above, pair in enumerate(pairwise(firsts)):
        (_, plain), (_, indented) = pair[::-1] if above % 2 else pair
        # Numbers of two digits may be set flush left or flush right, so both of their ends must have moved.
        if plain.start(1) > indented.start(1) and plain.end(1) > indented.end(1):
            raise InputError(
                "hexagons stand half a cell to the right in rows 2, 4 and so on; indent just those rows, or none",
                pair[1][0],
            )
    return "\n".join(line.lstrip(" ") for line in lines)
