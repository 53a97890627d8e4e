"""Tell padding from blank cells: the empty fields round a spreadsheet's board, and the spaces in a typed one."""

import re
from collections import Counter
from typing import Any

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.rows import Row


def check_spaces(board: Board[Any], legend: Legend[Any], rows: list[Row], text: str) -> None:
    """Refuse a board of no set shape whose spaces may be empty cells. Squeezing them out would make another board."""
    height, width = board.shape
    texts = [row.text.rstrip().removeprefix("|").removesuffix("|").rstrip() for row in rows]
    if height * width > limits.SIDE**2 or rows[0].line == rows[-1].line or re.search(r"[,;\t|]", "".join(texts)):
        return
    lengths = {len(row.text) for row in rows}
    for number, line in list(enumerate(text.split("\n"), 1))[rows[0].line : rows[-1].line]:
        if len(line) in lengths and not line.strip(" "):
            raise InputError("this line of spaces may be a row of empty cells; write them out, or delete it", number)
    values = {value for row in board for value in row}
    has_blank = None in values or (len(values) > 1 and not legend._knows(""))
    if has_blank or height == width > 3 or any(len(each.replace(" ", "")) != width for each in texts):
        return
    # No blank is written out, so the spacing must be that of a full board.
    spacings = [re.sub(r"\S", "x", each) for each in texts]
    indent = " " * spacings[-1].find("x")
    if height > 2 and len(values) > 1 and set(spacings) == {indent + gap.join("x" * width) for gap in ("", " ")}:
        return  # some rows are packed, and the others have one space between every two cells
    has_empty_lines = rows[-1].line - rows[0].line >= height
    for row, spacing in zip(rows, spacings, strict=True):
        gaps, sizes = set(re.findall(" +", spacing.strip())), set(map(len, spacing.split()))
        if spacing == spacings[-1] and gaps <= {" "}:
            is_blocks = sizes != {1} and len(values) == 1
            doubtful = len(sizes) > 1 or (gaps and (is_blocks or (has_empty_lines and width < 3)))
        elif spacing.find("x") != len(indent):
            doubtful = row is not rows[0] or width < 3  # copying often loses the first line's indent
        else:
            doubtful = width < 3 or sizes != {1} or has_empty_lines or (len(gaps) > 1 and height < 3)
        if doubtful:
            raise InputError("the spaces here may be empty cells; write those out, or space all cells alike", row.line)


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
    titled_gap = titled and down.start > 0  # an empty row under a title may only set it off
    if square and not shape and height > 1:
        padded = len(down) == len(across) and (written_out or (height != width and min(height, width) > len(down) > 3))
        shape = (len(down),) * 2 if padded else (min(height, width),) * 2
        if titled and not written_out and height + 1 == width and across.stop < width:
            raise _doubt(rows[0])  # the title may be a first row with a word in it
    if shape:
        if titled_gap and down.stop < height and len(down) < shape[0] < height:
            raise _doubt(rows[0])
        down, across = _fitted(down, height, shape[0]), _fitted(across, width, shape[1])
    elif not written_out:
        set_off = titled_gap or (titled and across.start > 0)
        if not square and (set_off or down.stop < height or across.stop < width):
            raise _doubt(rows[0 if set_off else -1])
        down, across = range(height), range(width)
    kept = rows[down.start : down.stop]
    return [row._replace(tokens=_cropped(list(row.tokens), across)) for row in kept]


def _doubt(row: Row) -> InputError:
    return InputError(
        "empty fields are blanks here, so an empty row or column at the edge may or may not be part of the board; "
        "delete it, or write out the blanks in the board's corners",
        row.line,
    )


def _fitted(used: range, have: int, want: int) -> range:
    """The `want` lines that hold the used ones, or all of them if none do. Padding follows a board."""
    if len(used) == want:
        return used
    if len(used) > want or have <= want:
        return range(have)
    start = max(0, used.stop - want)
    return range(start, start + want)


def _cropped(tokens: list[str], across: range) -> list[str]:
    """A row that is too long keeps its extra cells, to be reported."""
    return tokens[across.start :] if any(tokens[across.stop :]) else tokens[across.start : across.stop]
