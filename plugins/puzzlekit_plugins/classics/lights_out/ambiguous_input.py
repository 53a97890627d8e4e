"""Texts that read as a board, but may mean another one. A board has no fixed shape to tell these by."""

import re

from puzzlekit import InputError
from puzzlekit.formats import plain_text
from puzzlekit_plugins.classics.lights_out.wiring import Lights

_BUTTON = re.compile(r"[^:]*:(?:[ ,]*+(?:r[0-9]+c)?[0-9]++){2,}[\s,;]*")


def check_titles(text: str) -> None:
    """Refuse the lines that would pass for titles, but may be a row or a list of buttons."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if len(line) < 200]
    titles = [(number, line) for number, line in lines if not line.lstrip().startswith(("#", "//"))]
    number, first = next(((number, line.strip()) for number, line in lines if line.strip()), (1, ""))
    if re.fullmatch("#[0-9]+", first) and text.count("#") == 1 and text.strip() != first:
        raise InputError(f"is {first} a title or a row? Put a word in a title, or write 1 for # in a row", number)
    if len(listed := [number for number, line in titles if _BUTTON.fullmatch(line)]) > 1:
        raise InputError("if this is a list of buttons, write buttons: on a line above it", listed[0])


def check_shape(text: str, states: Lights) -> None:
    rows, cols = states.shape
    if rows > 1 and ("[" in text or not any(mark in text for mark in ",;\t")):
        return
    lines = [
        (number, line)
        for number, line in enumerate(plain_text(text).split("\n"), 1)
        if line.strip(" ") and not re.search("[a-z]{2}", line.lower().replace("true", "").replace("false", ""))
    ]
    filled = [(number, line) for number, line in lines if re.search(r"[^-=+|\s,;\"]", line)]
    if not filled:
        return
    number, line = filled[-1]
    groups = ([piece for piece in re.split(marks, line) if piece.strip()] for marks in (r"[;|]", r"[\s;|,]"))
    if rows == 1 and any(1 < len(pieces) < cols for pieces in groups):
        raise InputError("is this one row or several? Put / between rows, and part the cells of a row alike", number)

    # A spreadsheet pads a board with empty fields, but its author may also have left dark cells empty.
    width = min(max(map(line.count, ",;\t")) for _, line in filled) + 1
    height = rows + len([line for _, line in lines if not line.strip(' ,;\t"')])
    if width < cols or (height, width) == (rows, cols):
        return
    none_dark = bool(states.all()) and (rows != cols or height == width)
    if none_dark or cols < rows <= width:
        fix = "write 0 in its cells, or delete it"
        raise InputError(f"an empty row or column at the edge may or may not be part of the board; {fix}", number)
