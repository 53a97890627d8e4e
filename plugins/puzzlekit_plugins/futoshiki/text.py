"""The form that a person types: the board as it is printed, with signs between its cells and between its rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

from puzzlekit import Cell, InputError
from puzzlekit.formats import Legend, Record, checked_number, read_board, write_parts
from puzzlekit_plugins import limits, titles

if TYPE_CHECKING:
    from puzzlekit_plugins.futoshiki import Futoshiki

Adjacent = Annotated[bool, "Bars join exactly those neighbours that differ by 1."]

CELLS = Legend(numbers=range(1, limits.LATIN_SIDE + 1), blanks=".0_")
_SPELLINGS = str.maketrans("V∨˅∧˄Λ‹›_\u00a0", "vvv^^^<>. ", '\ufeff"')
_LONGEST_ROW = limits.TEXT_PER_CELL * limits.LATIN_SIDE
_ROW = re.compile(r"[\s,;]*[0-9.<>|][\s,;0-9.<>|]*")
_BETWEEN = re.compile(r"[\s,;.]*[v^-][\s,;.v^-]*")
_MARK = re.compile(r"[0-9.][ \t,;]*+[<>]|^[ \t,;.]*+[v^][ \t,;.v^]*+$|/[ \t.]*+[v^]", re.MULTILINE)
_WORDS = re.compile(r"[^\W\d_v]{2}|^\s*[0-9]{4}-[0-9]{2}-[0-9]{2}\s*$|^-- $")
_DAMAGED = re.compile(r"[0-9.]\s*[<>|]|(?:^|[,;\t])(?:#[A-Z/0]{3,5}[!?]|#N/A|[v^.][,;\t])")
"""A row or a line of signs with a word in it, such as #REF!, is no title."""


class _Row(NamedTuple):
    line: int
    text: str

    def tokens(self, pattern: str) -> list[tuple[str, range]]:
        """Each match and the columns that it covers. In a spreadsheet's row, a column is a field."""
        if delimiter := next((mark for mark in ",;\t" if mark in self.text.strip()), None):
            fields = enumerate(self.text.split(delimiter))
            return [(token, range(at, at + 1)) for at, field in fields for token in re.findall(pattern, field)]
        return [(found[0], range(*found.span())) for found in re.finditer(pattern, self.text)]


def read(cls: type[Futoshiki], text: str, *, adjacent: Adjacent | None = None) -> Futoshiki:
    parts, adjacent = titles.read_switched(text, "adjacent", "adjacent|renzoku", adjacent)
    drawn = _respelled(parts["board"])
    if not _MARK.search(drawn) and not (adjacent and re.search("[|-]", drawn)):
        if re.search(r"(?m)^ *[0-9.][0-9. ]*\|", drawn):
            raise InputError("bars belong to the adjacent form; add the line adjacent: yes, or delete them")
        board = read_board(parts["board"], CELLS, square=True, largest=limits.LATIN_SIDE)
        return cls(board.shape[0], board.items(), adjacent=adjacent)
    rows, between = _rows(drawn, parts["board"])
    n = checked_number(len(rows), range(1, cls.largest + 1), "the size")
    number = r"[0-9.]" if n <= 9 else r"[0-9]{1,3}|\."
    _check_spacing(rows, between, number)
    givens, marks = [], []
    for index, row in enumerate(rows):
        cells, beside = _along(row, index, n, number)
        givens += [(Cell(index, col), int(token)) for col, token in enumerate(cells) if token.strip(".0")]
        marks += beside
        if index in between:
            marks += _beneath(between[index], index, [span for _, span in row.tokens(number)])
    for line, mark, _, _ in marks:
        if (mark in "|-") != adjacent:
            fix = "the adjacent form has only the bars | and -" if adjacent else "bars need the line adjacent: yes"
            raise InputError(f"{mark} cannot be used here: {fix}", line)
    pairs = tuple((two, one) if mark in ">v" else (one, two) for _, mark, one, two in marks)
    return cls(n, tuple(givens), adjacent=True, bars=pairs) if adjacent else cls(n, tuple(givens), pairs)


def write(puzzle: Futoshiki) -> str:
    n, givens, width = puzzle.n, dict(puzzle.givens), len(str(puzzle.n))
    marks = dict.fromkeys(puzzle.signs, "<^") | {pair[::-1]: ">v" for pair in puzzle.signs}
    marks |= dict.fromkeys(puzzle.bars, "|-")
    lines = []
    for row in range(n):
        cells = [Cell(row, col) for col in range(n)]
        beside = [marks.get((cell, Cell(row, cell.col + 1)), "  ")[0] for cell in cells]
        beneath = [marks.get((cell, Cell(row + 1, cell.col)), "  ")[1] for cell in cells]
        lines.append("".join(f"{givens.get(cell, '.'):>{width}} {beside[cell.col]} " for cell in cells))
        lines.append("   ".join(mark.rjust(width) for mark in beneath))
    return write_parts({"board": "\n".join(line.rstrip() for line in lines[:-1]), "adjacent": puzzle.adjacent})


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """Empty lines may stand inside a board, so one ends only when it has as many rows as columns."""
    held: list[tuple[int, str]] = []
    rows = width = 0
    gap = None  # where in `held` the lines after a finished board begin
    for line in lines:
        text = _respelled(line[1].lstrip("> ")) if len(line[1]) < _LONGEST_ROW * limits.LATIN_SIDE else ""
        pieces = [piece for piece in text.split("/") if len(piece) < _LONGEST_ROW and _ROW.fullmatch(piece)]
        finished = 0 < width <= rows
        if pieces and finished and (gap is not None or len(pieces) > 1):
            yield Record.of(held[:gap])
            held, rows, gap = held[gap:] if gap else [], 0, None
        if pieces:
            cells = re.findall(r"[0-9]+|\." if re.search(r"[\s,;]", pieces[0].strip()) else "[0-9.]", pieces[0])
            rows, width = rows + len(pieces), max(width if rows else 0, len(cells))
        elif finished and gap is None and not re.search(r"(?i)adjacent|^[,;\t]+$", text):
            gap = len(held)
        held.append(line)
    if held:
        yield Record.of(held)


def _respelled(text: str) -> str:
    """With one spelling for each sign, and without the .0 that a spreadsheet adds to a number."""
    text = text.translate(_SPELLINGS).replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ")
    return (
        re.sub(r"(?m)(?:^|(?<=[,;\t]))([0-9]{1,2})\.0(?=[,;\t]|$)", r"\1", text) if re.search("[,;\t]", text) else text
    )


def _check_spacing(rows: list[_Row], between: dict[int, _Row], number: str) -> None:
    """A web page or a chat shrinks each run of spaces to one, which moves the signs that stand under cells."""
    lines = [row.text.rstrip() for row in (*rows, *between.values())]
    lined_up = len({tuple(span.stop for _, span in row.tokens(number)) for row in rows}) == 1
    if not lined_up and not any(re.search(r"^ |  |[,;\t]", line) for line in lines):
        for signs in between.values():
            if len(signs.tokens("[v^.-]")) < len(rows):
                raise InputError("these signs may have lost their spaces; write . under each other cell", signs.line)


def _rows(drawn: str, typed: str) -> tuple[list[_Row], dict[int, _Row]]:
    """The rows of cells, and the line of signs beneath each that has one. Titles and comments are left out."""
    rows: list[_Row] = []
    between: dict[int, _Row] = {}
    for line, (text, original) in enumerate(zip(drawn.split("\n"), typed.split("\n"), strict=True), 1):
        if _WORDS.search(text) and not _DAMAGED.search(text):
            continue
        for piece in re.split(r"#(?![A-Z/0]{3})|//", text)[0].split("/"):
            if _ROW.fullmatch(piece):
                rows.append(_Row(line, piece))
            elif not _BETWEEN.fullmatch(piece):
                if piece.strip(" \t,;`"):
                    raise InputError(f"{original.strip()[:30]!r} is no row; use numbers, . and the signs < > ^ v", line)
            elif not rows or len(rows) - 1 in between:
                raise InputError("a line of signs needs a row of cells just above it", line)
            else:
                between[len(rows) - 1] = _Row(line, piece)
    if len(rows) - 1 in between:
        raise InputError("a line of signs needs a row of cells below it", between[len(rows) - 1].line)
    return rows, between


def _along(row: _Row, index: int, n: int, number: str) -> tuple[list[str], list[tuple[int, str, Cell, Cell]]]:
    """A row's cells, and the marks between them."""
    cells: list[str] = []
    marks: dict[int, str] = {}
    for token, _ in row.tokens(f"{number}|[<>|]"):
        if token not in "<>|":
            cells.append(token)
        elif len(cells) in (0, n, *marks):
            raise InputError(f"{token} must stand by itself between two of the row's {n} cells", row.line)
        else:
            marks[len(cells)] = token
    if len(cells) != n:
        raise InputError(f"row {index + 1} has {len(cells)} cells, but there are {n} rows; a blank is .", row.line)
    return cells, [(row.line, mark, Cell(index, col - 1), Cell(index, col)) for col, mark in marks.items()]


def _beneath(signs: _Row, index: int, spans: list[range]) -> Iterator[tuple[int, str, Cell, Cell]]:
    """Each mark stands under its cell, unless the line has a mark or a dot for every cell."""
    tokens = signs.tokens("[v^.-]")
    for col, (mark, span) in enumerate(tokens):
        above = [col] if len(tokens) == len(spans) else [at for at, cell in enumerate(spans) if span.start in cell]
        if mark == ".":
            continue
        if not above:
            raise InputError(f"{mark} is not under a cell; line it up, or write . under each other cell", signs.line)
        yield signs.line, mark, Cell(index, above[0]), Cell(index + 1, above[0])
