"""A list of buttons as text, such as `A: 1 2 5` or `r1c1: r1c1 r1c2`, and the names that can be written in one."""

import re
from collections.abc import Iterable

from puzzlekit import Cell, Grid, InputError
from puzzlekit.formats import read_cells, read_lines, read_number
from puzzlekit_plugins.classics.lights_out.wiring import Button, Shape

SETTINGS = ("mod", "torus", "pattern", "from-one")
SECTIONS = ("lights", "target", "buttons")
"""The other names that stand before a colon in a puzzle's text."""

_ARROW = re.compile(":|->|→")
_CELL = re.compile("r[0-9]+c[0-9]+", re.IGNORECASE)


def read_buttons(text: str, shape: Shape) -> tuple[Button, ...]:
    buttons: list[Button] = []
    for line, row in read_lines(text):
        entries = re.split(r";(?=[^;]*:)", _ARROW.sub(":", row.replace('"', "").partition(" # ")[0]))
        for entry in (entry for entry in entries if entry.strip(" \t,;")):
            name, colon, lights = (part.strip(" \t,;") for part in entry.partition(":"))
            if not (name and colon):
                raise InputError("a button is a name, a colon and the lights that it changes, as in A: 1 2 5", line)
            words = re.findall(r"[^\s,;]+", lights[1:-1] if re.fullmatch(r"\[.*\]|\{.*\}", lights) else lights)
            changes = tuple(_light(word, shape, line) for word in words)
            buttons.append(Button(_checked_name(name, shape, line), changes))
    if not buttons:
        raise InputError("the list of buttons is empty; write one on each line, as in A: 1 2 5")
    return tuple(buttons)


def write_buttons(buttons: Iterable[Button]) -> str:
    return "\n".join(f"{name}: {' '.join(map(str, changes))}".rstrip() for name, changes in buttons)


def checked_buttons(buttons: Iterable[Button], shape: Shape) -> tuple[Button, ...]:
    """Each has a name of its own, and its lights are on the board and in reading order."""
    checked: dict[str, Button] = {}
    for given, changes in buttons:
        if (name := _checked_name(given, shape)) in checked:
            raise InputError(f"there are two buttons called {name}")
        checked[name] = Button(name, on_grid(changes, shape))
    return tuple(checked.values())


def on_grid(cells: Iterable[Cell], shape: Shape) -> tuple[Cell, ...]:
    grid, listed = Grid(*shape), sorted(cells)
    for cell in listed:
        if cell not in grid:
            raise InputError(f"{Cell(*cell)} is off the board of {shape[0]}×{shape[1]}")
    return tuple(cell if type(cell) is Cell else Cell(*cell) for cell in listed)


def _checked_name(name: str, shape: Shape, line: int | None = None) -> str:
    if _CELL.fullmatch(name):
        return str(read_cells(name, shape, line=line)[0])
    is_plain = name.isprintable() and not re.search(r'[;"]|^[#/{,]|,$| #', name) and not _ARROW.search(name)
    is_keyword = re.search(rf"\b(?:board|{'|'.join(SETTINGS + SECTIONS)})\b", name, re.IGNORECASE)
    if not is_plain or is_keyword or list(read_lines(name)) != [(1, name)]:
        raise InputError(f"a button cannot be called {name!r:.40}; use a plain name that has no setting in it", line)
    return name


def _light(word: str, shape: Shape, line: int) -> Cell:
    if _CELL.fullmatch(word):
        return read_cells(word, shape, line=line)[0]
    if not re.fullmatch("[1-9][0-9]*", word):
        fix = "list each as a cell, such as r2c3, or by its number from 1 in reading order"
        raise InputError(f"{word!r:.40} is not a light; {fix}", line)
    return Cell(*divmod(read_number(word, range(1, shape[0] * shape[1] + 1), line=line) - 1, shape[1]))
