"""Read a loop that a player has drawn in text: as lines between dots, at any width, or by shading its inside."""

import re
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import InputError
from puzzlekit.formats import Legend, plain_text, read_board

Edges = NDArray[np.int64]

BLANK = -1
ACROSS = dict.fromkeys("-_=─━═", 1) | dict.fromkeys("xX×", 0)
DOWN = dict.fromkeys("|│┃║", 1) | dict.fromkeys("xX×", 0)
INSIDE = Legend({"#": 1, "█": 1, "■": 1}, numbers=range(2))

_DRAWN = re.compile(r"[+|·•─-╿]|[.o*] *- *[.o*-]")
_HIGHLIGHTS = str.maketrans("{}[]!", "     ")  # those of a hint
_WORDS = re.compile(r"[A-WYZa-np-wyz]{2}|```")


def read(text: str, rows: int, cols: int) -> dict[str, Any]:
    """Edges that are left blank are undecided, unless the lines have no loose end and so look finished."""
    if not _DRAWN.search(text):
        inside = np.pad(read_board(text, INSIDE, shape=(rows, cols)).array(), 1)
        return {"horizontal": inside[1:, 1:-1] ^ inside[:-1, 1:-1], "vertical": inside[1:-1, 1:] ^ inside[1:-1, :-1]}
    across, down = _edges(_drawing(text, rows), cols)
    wide, tall = np.pad(across == 1, ((0, 0), (1, 1))), np.pad(down == 1, ((1, 1), (0, 0)))
    ends = np.sum([wide[:, :-1], wide[:, 1:], tall[:-1], tall[1:]], axis=0)
    finished = ends.any() and not (ends == 1).any()
    return {
        name: [[(0 if finished else None) if edge == BLANK else edge for edge in line] for line in edges.tolist()]
        for name, edges in (("horizontal", across), ("vertical", down))
    }


def _drawing(text: str, rows: int) -> list[tuple[int, str]]:
    """The numbered lines of the drawing, without the words and empty lines round it."""
    numbered = enumerate(plain_text(text).translate(_HIGHLIGHTS).expandtabs().splitlines(), 1)
    lines = [
        (number, part.rstrip()) for number, line in numbered if not _WORDS.search(line) for part in line.split("/")
    ]
    filled = [index for index, (_, line) in enumerate(lines) if line]
    lines = lines[filled[0] : filled[-1] + 1] if filled else []
    if len(lines) != 2 * rows + 1:
        raise InputError(
            f"a drawn loop has {2 * rows + 1} lines, dots and cells in turn as in +-+ and |3|, not {len(lines)}"
        )
    return lines


def _edges(lines: list[tuple[int, str]], cols: int) -> tuple[Edges, Edges]:
    rows, top = len(lines) // 2, lines[0][1]
    left = len(top) - len(top.lstrip())
    pitch = max((len(top) - 1 - left) // cols, 2)
    dots = range(left, left + cols * pitch + 1, pitch)
    for number, line in lines[::2]:
        if len(line) != dots.stop or line[:left].strip() or any(line[x].isspace() for x in dots):
            raise InputError(f"expected {cols + 1} evenly spaced dots, lined up with those of the other rows", number)

    across, down = np.full((rows + 1, cols), BLANK), np.full((rows, cols + 1), BLANK)
    for row, col in product(range(rows + 1), range(cols)):
        number, line = lines[2 * row]
        across[row, col] = _edge(line[dots[col] + 1 : dots[col + 1]], ACROSS, number)
    for row, (number, line) in enumerate(lines[1::2]):
        if any(DOWN.get(mark) and x not in dots for x, mark in enumerate(line)):
            raise InputError("a | does not stand under a dot; line it up", number)
        down[row] = [_edge(line[x : x + 1], DOWN, number) for x in dots]
    return across, down


def _edge(marks: str, meanings: dict[str, int], line: int) -> int:
    found = {meanings.get(mark) for mark in marks if not mark.isspace()} or {BLANK}
    if len(found) > 1 or (meaning := found.pop()) is None:
        raise InputError(f"{marks[:20]!r} is not an edge; use {next(iter(meanings))} for a line and x for none", line)
    return meaning
