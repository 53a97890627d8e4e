"""The text form of Futoshiki: the board as it is printed, with signs between its cells and between its rows."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

from puzzlekit import Cell, InputError, formats
from puzzlekit_plugins import limits

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.futoshiki import Futoshiki

Adjacent = Annotated[bool, "Bars join exactly those neighbours that differ by 1."]
CELLS = formats.Legend(numbers=range(1, limits.LATIN_SIDE + 1), blanks=".0_")
_SPELLINGS = str.maketrans("V∨˅∧˄Λ‹›_", "vvv^^^<>.", '"')
_ROW = re.compile(r" *+[0-9.]++(?: *+[<>|]? *+[0-9.]++)*+ *")  # as in `1 < . 2`
_SIGNS = re.compile(r"[ .]*+[v^-][ .v^-]*")  # as in `^ . v`
_ANY_SIGN = re.compile(r"(?m)[0-9.] *+[<>]|(?:^|/)[ .]*+[v^][ .v^]*+(?:/|$)|^ *+[0-9.][0-9. ]*+\|")
_PART_OF_A_ROW = re.compile(r"[0-9.] *[<>|]|(?:^|  )[v^.] |(?:[0-9.] +){2}[0-9.]|(?<![^\W\d]|\.)\.\.")


def read(cls: type["Futoshiki"], text: str, *, adjacent: Adjacent | None = None) -> "Futoshiki":
    parts = formats.read_parts(text, settings=["adjacent"])
    adjacent = formats.read_switch(parts.get("adjacent", "no")) if adjacent is None else adjacent
    drawn = _respelled(parts["board"])
    if not _ANY_SIGN.search(drawn) and not (adjacent and re.search("[|-]", drawn)):
        board = formats.read_board(parts["board"], CELLS, square=True, largest=limits.LATIN_SIDE)
        return cls(board.shape[0], board.items(), adjacent=adjacent)
    rows = _rows(drawn, adjacent)
    n = formats.checked_number(len(rows), range(1, cls.largest + 1), "the size")
    cells = [list(re.finditer("[0-9.]" if n <= 9 else r"[0-9]{1,3}|\.", row)) for _, row, _, _ in rows]
    # A web page or a chat shrinks each run of spaces to one, which moves the signs that stand under cells.
    shrunk = len({tuple(cell.end() for cell in row) for row in cells}) > 1 and not re.search(r"(?m)^ \S|  \S", drawn)
    marks = []
    for at, (line, row, line_below, below) in enumerate(rows):
        if len(cells[at]) != n:
            raise InputError(f"row {at + 1} has {len(cells[at])} cells, but there are {n} rows; a blank is .", line)
        if below and at == n - 1:
            raise InputError("a line of signs needs a row of cells below it", line_below)
        for col, (left, right) in enumerate(pairwise(cells[at])):
            marks.append((row[left.end() : right.start()].strip(), Cell(at, col), Cell(at, col + 1)))
        for col, sign in _signs_under(cells[at], below, line_below, shrunk):
            marks.append((sign, Cell(at, col), Cell(at + 1, col)))
    pairs = tuple((two, one) if mark in ">v" else (one, two) for mark, one, two in marks if mark)
    board = formats.Board.flat((n, n), (int(cell[0].strip(".") or 0) or None for row in cells for cell in row))
    return cls(n, board.items(), adjacent=True, bars=pairs) if adjacent else cls(n, board.items(), pairs)


def write(puzzle: "Futoshiki") -> str:
    n, givens, width = puzzle.n, dict(puzzle.givens), len(str(puzzle.n))
    marks = dict.fromkeys(puzzle.signs, "<^") | {pair[::-1]: ">v" for pair in puzzle.signs}
    marks |= dict.fromkeys(puzzle.bars, "|-")
    lines = []
    for row in ([Cell(row, col) for col in range(n)] for row in range(n)):
        beside = [marks.get((cell, Cell(cell.row, cell.col + 1)), "  ")[0] for cell in row]
        lines.append("".join(f"{givens.get(cell, '.'):>{width}} {beside[cell.col]} " for cell in row))
        lines.append("   ".join(marks.get((cell, Cell(cell.row + 1, cell.col)), "  ")[1].rjust(width) for cell in row))
    return formats.write_parts({"board": "\n".join(map(str.rstrip, lines[:-1])), "adjacent": puzzle.adjacent})


def split(lines: Iterable[tuple[int, str]]) -> Iterator[formats.Record]:
    """Empty lines may stand inside a board, so one ends only when it has as many rows as columns."""
    held: list[tuple[int, str]] = []
    height = width = end = 0  # `end` is where in `held` the lines after a finished board begin
    for number, line in lines:
        rows = list(filter(_ROW.fullmatch, _respelled(line.lstrip("> ")).split("/")))
        if 1 < width <= height and rows and (end or len(rows) > 1):
            yield formats.Record.of(held[: end or None])
            held, height, width, end = held[end:] if end else [], 0, 0, 0
        if rows:
            cells = re.findall(r"[0-9]+|\." if " " in rows[0].strip() else "[0-9.]", rows[0])
            is_under_size = height == 1 and width < min(len(cells), 3)  # then the line above was no row
            height, width = height + len(rows) - is_under_size, max(width, len(cells))
        elif 1 < width <= height and not end and not re.search(r"(?i)adjacent|^[,;\t]+$", line):
            end = len(held)
        held.append((number, line))
    yield from [formats.Record.of(held)] if held else []


def _respelled(text: str) -> str:
    """With one spelling for each sign, and a spreadsheet's fields lined up in columns, with 1 for its 1.0."""
    text = formats.plain_text(html.unescape(text)).translate(_SPELLINGS)
    return re.sub(r"(?m)(?:(?<=[0-9])(?<![0-9.<>]{3})\.0)?(?:[,;] *|\t)|(?<=[,;\t][0-9])\.0$", "\t", text).expandtabs()


def _rows(drawn: str, adjacent: bool) -> list[tuple[int, str, int, str]]:
    """Each row of cells and the signs beneath it, each with the number of its line."""
    rows: list[tuple[int, str, int, str]] = []
    for number, line in enumerate(drawn.split("\n"), 1):
        for piece in filter(str.strip, formats.clean_line(line, _PART_OF_A_ROW.search).split("/")):
            if _ROW.fullmatch(piece):
                rows.append((number, piece, number, ""))
            elif _SIGNS.fullmatch(piece) and rows and not rows[-1][3]:
                rows[-1] = (*rows[-1][:2], number, piece)
            else:
                raise InputError(f"{piece.strip()[:30]!r} is neither a row, as in 1 < . 2, nor signs under one", number)
            if wrong := re.search("[<>v^]" if adjacent else "[|-]", piece):
                raise InputError(f"{wrong[0]} is not allowed: with adjacent: yes, | and - replace the signs", number)
    return rows


def _signs_under(cells: list[re.Match[str]], text: str, line: int, shrunk: bool) -> Iterator[tuple[int, str]]:
    """The column of each sign: by counting if every cell has a sign or a dot, and otherwise by where it stands."""
    signs = list(re.finditer(r"\S", text))
    for count, sign in enumerate(signs):
        above = [col for col, cell in enumerate(cells) if cell.start() < sign.end() <= cell.end()]
        if len(signs) != len(cells) and (shrunk or not (above or sign[0] == ".")):
            fault = "these signs may have lost their spaces" if shrunk else f"{sign[0]} is not under a cell"
            raise InputError(f"{fault}; write . under each cell that has no sign", line)
        yield from ((col, sign[0].strip(".")) for col in ([count] if len(signs) == len(cells) else above))
