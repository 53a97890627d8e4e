"""Tell the empty fields round a spreadsheet's board from blank cells at its edge."""

from collections import Counter

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape
from puzzlekit.formats.rows import Row


def trimmed(rows: list[Row], shape: Shape | None, square: bool, titled: bool) -> list[Row]:
    """Drop the empty rows and columns that are not part of the board."""
    used = {index: [col for col, token in enumerate(row.tokens) if token] for index, row in enumerate(rows)}
    used = {index: cols for index, cols in used.items() if cols}
    if not used:
        return rows
    down = range(min(used), max(used) + 1)
    across = range(min(cols[0] for cols in used.values()), max(cols[-1] for cols in used.values()) + 1)
    height, width = len(rows), Counter(len(rows[index].tokens) for index in used).most_common(1)[0][0]
    # Where every cell of a real board is written out, empty fields cannot be how its author writes a blank.
    written_out = all(len(cols) == cols[-1] + 1 - across.start for cols in used.values()) and (
        len(used) == len(down)
        and all(len(cols) == len(across) or cols[-1] + 1 == len(rows[index].tokens) for index, cols in used.items())
        and (min(len(down), len(across)) > 2 or 3 * len(down) * len(across) >= height * width)
    )
    if square and not shape and height > 1:
        padded = len(down) == len(across) and (written_out or (height != width and min(height, width) > len(down)))
        shape = (len(down),) * 2 if padded else (min(height, width),) * 2
    if shape:
        down = _fitted(down, height, shape[0], doubtful=titled)
        across = _fitted(across, width, shape[1], doubtful=False)
    elif not written_out:
        if not square and (down.stop < height or across.stop < width or (titled and down.start)):
            raise InputError(
                "empty fields are blanks here, so the empty row or column at the edge may or may not be part of the "
                "board; delete it, or write out the blanks in the board's corners",
                rows[0 if titled and down.start else -1].line,
            )
        down, across = range(height), range(width)
    kept = rows[down.start : down.stop]
    return [row._replace(tokens=_cropped(list(row.tokens), across)) for row in kept]


def _fitted(used: range, have: int, want: int, doubtful: bool) -> range:
    """The `want` lines that hold the used ones, or all of them if that is not certain. Padding follows a board."""
    if len(used) == want:
        return used
    if len(used) > want or have <= want or (doubtful and used.start and used.stop < have):
        return range(have)
    start = max(0, used.stop - want)
    return range(start, start + want)


def _cropped(tokens: list[str], across: range) -> list[str]:
    """A row that is too long keeps its extra cells, to be reported."""
    return tokens[across.start :] if any(tokens[across.stop :]) else tokens[across.start : across.stop]
