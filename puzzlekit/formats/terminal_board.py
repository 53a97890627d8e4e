"""Cut a board that was drawn in the terminal back into its cells."""

import re

from puzzlekit.cleaning.characters import without_typesetting
from puzzlekit.formats.board import Shape

_PENCILLED = re.compile("‹.*›|[₀-₉✗]+…?")
_COLUMN_NUMBERS = re.compile(r"(?m)^ *(?:c1(?: +c\d+)*|c +[\d ]+) *\r?$")
_ROW_NUMBER = re.compile(r"(?m)^ *r\d+(?= |\r?$)")


def without_numbering(text: str) -> str:
    """Take away the names that a hint's picture gives its rows and columns, and leave the board where it is."""
    bare = without_typesetting(text)
    if not (_COLUMN_NUMBERS.search(bare) and _ROW_NUMBER.search(bare)):
        return text
    return _ROW_NUMBER.sub(lambda found: " " * len(found[0]), _COLUMN_NUMBERS.sub("", bare))


def framed_cells(text: str, shape: Shape) -> list[str] | None:
    """What each cell shows, in reading order, or None if no such board is drawn. Of two side by side, the right one.

    Margin clues, captions, a hint's pencil marks, and the labels and signs that stand on grid lines are left out.
    """
    return _bricks(text.splitlines(), shape) or _squares(text.splitlines(), shape)


def _bricks(lines: list[str], shape: Shape) -> list[str] | None:
    """Hexagons are drawn as bricks, with every other row half a brick to the right and a dot for each hole."""
    rows = [line.rstrip() for line in lines if ("┃" in line or set(line.split()) == {"·"})]
    if len(rows) != shape[0] or len(rows) < 2:
        return None
    for pitch in range(4, max(map(len, rows)) // shape[1] + 2, 2):
        half, width = pitch // 2, shape[1] * pitch
        left = len(rows[0]) - len(rows[0].lstrip()) - half * rows[0].lstrip().startswith("·")
        spans = [(row, left + half * (number % 2)) for number, row in enumerate(rows)]
        fills = all(len(row) - 1 + half * row.endswith("·") == start + width for row, start in spans)
        if fills and not any((bar.start() - start) % pitch for row, start in spans for bar in re.finditer("[┃│]", row)):
            cells = (row[max(x + 1, 0) : x + pitch] for row, start in spans for x in range(start, start + width, pitch))
            return [_PENCILLED.sub("", cell).strip() for cell in cells]
    return None


def _squares(lines: list[str], shape: Shape) -> list[str] | None:
    top = next((y for y, line in enumerate(lines) if "┏" in line), None)
    if top is None:
        return None
    left = lines[top].rindex("┏")
    bottom = next((y for y in range(top, len(lines)) if lines[y][left : left + 1] == "┗"), None)
    if bottom is None or (right := lines[bottom].find("┛", left)) < 0:
        return None
    rows = [line[left + 1 : right] for line in lines[top:bottom] if line[left : left + 1] == "┃"]
    if bottom - top == 2 * shape[0]:  # where a cage crosses a grid line at the left edge, that line looks like a row
        rows = [line[left + 1 : right] for line in lines[top + 1 : bottom : 2]]
    ruled = {x for x, character in enumerate(lines[bottom][left + 1 : right]) if character != "━"}
    pitch, rest = divmod(right - left, shape[1])
    if bottom - top == 2 * shape[0] and (shape[0] > 1 or ruled) and not rest:
        ruled = set(range(pitch - 1, right - left - 1, pitch))  # inside a cage, a line has room but is not drawn
    inner = [x for x in range(right - left - 1) if x not in ruled]
    width, rest = divmod(len(inner), shape[1])
    if rest or not width or len(rows) != shape[0] or any(len(row) != right - left - 1 for row in rows):
        return None
    return [_PENCILLED.sub("", row[x : x + width]).strip() for row in rows for x in inner[::width]]
