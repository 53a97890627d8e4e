"""Read an answer back from the terminal's drawing of a sudoku with marks in its cells, or gaps between its grids."""

import re


def read_printed(text: str, rows: int, cols: int) -> list[list[int | None]] | None:
    """The number in each cell, or None if the text is no such drawing. These are drawn with every grid line."""
    lines = text.splitlines()
    corners = [(y, found.start()) for y, line in enumerate(lines) for found in re.finditer("[┏┓┗┛]", line)]
    if not corners:
        return None
    (top, *_, bottom), (left, *_, right) = map(sorted, zip(*corners, strict=True))
    pitch, rest = divmod(right - left, cols)
    if bottom - top != 2 * rows or rest or pitch < 2:
        return None
    squares = ([line[x + 1 : x + pitch] for x in range(left, right, pitch)] for line in lines[top + 1 : bottom : 2])
    return [[int(found[0]) if (found := re.search("[0-9]{1,2}", each)) else None for each in row] for row in squares]
