"""The text form of a sudoku: a board, and below it a part or a line for each variant."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from puzzlekit import Cell, InputError, formats
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku.files import linked_cells, puzzle_column, without_extras
from puzzlekit_plugins.numbers.sudoku.killer_codes import code_in, read_code
from puzzlekit_plugins.numbers.sudoku.marks import Mark, keyed

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku import Sudoku

DIAGONAL = "Both long diagonals hold each number once."

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
CELLS: formats.Legend[int | str] = formats.Legend(
    {letter: letter for letter in _LETTERS},
    numbers=range(limits.LATIN_SIDE + 1),
    blanks=".-_*?·",
    expected="a number or a letter, and . or 0 for a blank",
)
_GIVENS = re.compile(r"\.\.|[A-Y0-9.]{9}|(?:[0-9.][\s,;|]+){4}|: *[0-9.]{4}")
_NO_GIVENS = re.compile(r"[0-9]{0,3}|[-=*]+")
_VARIANTS = {
    "diagonal": r"diagonal(?! symm)|sudoku[ -]?\(?x\b(?![ -](?:wing|chain|cycle))|x[ -]?sudoku",
    "cages": "killer",
    "regions": "jigsaw",
}
"""The names of the variants that are supported, by the part that gives the rule. Any other name is left to the note."""
_ANY_VARIANT = re.compile("|".join(_VARIANTS.values()))
_SAMURAI_ROWS = 21
_CLASSIC = re.compile(r"[0-9.]{81}")
_CLASSIC_GIVENS = [
    {".": None, "0": None} | {str(digit): (Cell(row, col), digit) for digit in range(1, 10)}
    for row in range(9)
    for col in range(9)
]


def read(cls: type[Sudoku], text: str, *, diagonal: Annotated[bool | None, DIAGONAL] = None) -> Sudoku:
    line = text.strip()
    if len(line) == 81 and _CLASSIC.fullmatch(line):  # collections have millions of these
        return _classic(cls, line, diagonal)
    if cls.recognises(line):
        return _read_fpuzzles(cls, line, diagonal)
    pieces = re.split("[\r\n;]", formats.plain_text(text)) if ":" in text or "：" in text else ()
    if any(map(keyed, pieces)) or re.search(r"(?im)[a-z] r[0-9]+c[0-9]", text):
        return _read_with_marks(cls, text, diagonal)
    return _read(cls, text, diagonal)


def _classic(cls: type[Sudoku], cells: str, diagonal: bool | None, **more: Any) -> Sudoku:
    return cls(9, tuple(filter(None, map(dict.get, _CLASSIC_GIVENS, cells))), None, bool(diagonal), **more)


def _read_fpuzzles(cls: type[Sudoku], text: str, diagonal: bool | None) -> Sudoku:
    from puzzlekit_plugins.numbers.sudoku.variants import addresses, fpuzzles

    puzzle = fpuzzles.read(cls, addresses.document_in(text))
    return puzzle if diagonal is None else replace(puzzle, diagonal=diagonal)


def _read_with_marks(cls: type[Sudoku], text: str, diagonal: bool | None) -> Sudoku:
    from puzzlekit_plugins.numbers.sudoku.variants import drawings, marked
    from puzzlekit_plugins.numbers.sudoku.variants.text import BadMark, separated

    numbered, rest = separated(text)
    if numbered and not any(formats.read_lines(rest)):
        raise InputError("these rules have no board; put one above them, with . for each blank", numbered[0][0])
    is_marked = numbered or rest.split() != text.split()  # a line such as `anti-king: no` gives no mark
    try:
        puzzle = _read(cls, rest if is_marked else text, diagonal, tuple(mark for _, mark in numbered))
    except BadMark as error:
        raise InputError(error.reason, numbered[error.position][0] if numbered[error.position :] else None) from None
    if marked.is_partly_unapplied(puzzle.variants):
        formats.note_unapplied(drawings.UNAPPLIED)
    return puzzle


def _read(cls: type[Sudoku], text: str, diagonal: bool | None, marks: tuple[Mark, ...] = ()) -> Sudoku:
    line = text.strip()
    more: dict[str, Any] = {"variants": marks} if marks else {}
    flagged = [] if diagonal is None else ["diagonal"]
    given = flagged + [part for mark in marks for part in _VARIANTS if part[:4] in mark.rule]
    if line.startswith("http") and (linked := linked_cells(line)):
        _refuse_variant_names(line, given)
        formats.skip_title(line.replace(linked, ""))
        line = linked
    cells = line if _CLASSIC.fullmatch(line) else None
    if not cells and "\n" not in (line := formats.plain_text(line)):
        if code := code_in(line):
            formats.skip_title(line.replace(code, ""))
            return cls(**read_code(code) | dict.fromkeys(flagged, diagonal) | more)
        if cells := puzzle_column(line):
            _refuse_variant_names(line, given)
    if cells and _CLASSIC.fullmatch(cells):
        return _classic(cls, cells, diagonal, **more)
    typed = "\n".join(line for _, line in without_extras(enumerate(formats.plain_text(cells or text).split("\n"), 1)))
    parts = formats.read_parts(typed, settings=["boxes", "diagonal", "grids"], sections=["regions", "cages", "sums"])
    _refuse_variant_names(parts["board"], [*parts, *given])
    fields = more | {"diagonal": formats.read_switch(parts.get("diagonal", "no")) if diagonal is None else diagonal}
    if "grids" in parts or parts["board"].count("\n") >= _SAMURAI_ROWS - 1:
        from puzzlekit_plugins.numbers.sudoku import overlapping

        if "grids" in parts or overlapping.looks_like_samurai(parts["board"]):
            return cls(**fields | _read_overlapping(parts))
    if "regions" in parts:
        regions = formats.read_regions(parts["regions"], square=True)
        fields |= {"n": len(regions), "regions": regions}
    if "cages" in parts or "sums" in parts:
        fields |= _read_cages(parts, fields.get("n"))
    rows = (formats.clean_line(row, _GIVENS.search) for _, row in formats.read_lines(parts["board"]))
    if "n" not in fields or not all(map(_NO_GIVENS.fullmatch, rows)):  # a killer or a jigsaw may leave out its board
        shape = (fields["n"],) * 2 if "n" in fields else None
        board = formats.read_board(parts["board"], CELLS, square=True, shape=shape, largest=limits.LATIN_SIDE)
        fields |= {"n": board.shape[0], "givens": _numbered(board)}
    if "boxes" in parts:
        fields["box_rows"] = _read_boxes(parts["boxes"], fields["n"])
    puzzle = cls(**fields)
    if "┏" in text:
        _check_drawn(puzzle, text)
    return puzzle


def write(puzzle: Sudoku) -> str:
    if not puzzle.variants:
        return _write_parts(puzzle)
    from puzzlekit_plugins.numbers.sudoku.variants import text

    return f"{_write_parts(puzzle)}\n{text.write(puzzle.variants)}"


def _write_parts(puzzle: Sudoku) -> str:
    shape, grids = (puzzle.n, puzzle.n), None
    if puzzle.grids:
        from puzzlekit_plugins.numbers.sudoku import overlapping

        board = overlapping.write_board(puzzle.givens, puzzle.grids, puzzle.n)
        grids = overlapping.write_grids(puzzle.grids, puzzle.n, puzzle.box_shape)
    else:
        board = formats.write_board(formats.Board.sparse(shape, puzzle.givens), CELLS, spaced=puzzle.n > 9)
    cages, sums = formats.write_cages(shape, puzzle.cages) if puzzle.cages else ("", "")
    return formats.write_parts(
        {
            "board": board,
            "grids": grids,
            "boxes": "{}x{}".format(*puzzle.box_shape) if puzzle.box_rows else None,
            "diagonal": puzzle.diagonal,
            "regions": formats.write_regions(puzzle.regions) if puzzle.regions else None,
            "cages": cages,
            "sums": sums,
        }
    )


def _refuse_variant_names(text: str, given: Collection[str]) -> None:
    """A title must not be all that tells of a rule. After `Difficulty:`, Killer is only a level."""
    for number, line in formats.read_lines(text) if _ANY_VARIANT.search(text.lower()) else ():
        for part, names in _VARIANTS.items():
            if part not in given and (named := re.match(rf"(?i)(?!difficulty|rating|level).*?\b({names})", line)):
                fix = "write diagonal: yes or give --diagonal" if part == "diagonal" else f"add the part {part}:"
                raise InputError(f"{named[1]!r} names a variant; {fix}", number)


def _numbered(board: formats.Board[int | str]) -> list[tuple[Cell, int]]:
    """Letters follow on from 9, or if there are no digits start at 1. Among 0 to 9 and A to F, the 0 is 16."""
    n, items = board.shape[0], board.items()
    tokens = [token for _, token in items]
    digits = any(isinstance(token, int) and token for token in tokens)
    first = 10 if digits else 1
    meaning: dict[int | str, int | None] = {number: number or None for number in range(n + 1)}
    meaning["X"] = None
    meaning.update(zip(_LETTERS, range(first, n + 1), strict=False))
    letters = any(isinstance(token, str) and meaning.get(token) for token in tokens)
    if digits and letters and tokens.count(0) <= n and n not in map(meaning.get, tokens):
        meaning[0] = n
    for cell, token in items:
        if token not in meaning:
            raise board.error(cell, f"{token} is not a number from 1 to {n}; write . for a blank")
    return [(cell, number) for cell, token in items if (number := meaning[token])]


def _check_drawn(puzzle: Sudoku, text: str) -> None:
    """Only the numbers of the terminal's drawing are read, so its heavy lines must be those of the boxes."""
    rows = [row for line in text.split("\n") if (row := line.strip()).startswith("┃")]
    bars = {tuple(at for at, mark in enumerate(row) if mark == "┃") for row in rows}
    if not puzzle.regions and (len(bars) > 1 or any(len(each) != puzzle.box_shape[0] + 1 for each in bars)):
        raise InputError("the heavy lines of a drawing are not read; add the line boxes: 3x2, or a part regions:")


def _read_cages(parts: dict[str, str], n: int | None) -> dict[str, Any]:
    if "cages" not in parts:
        raise InputError("sums need a part cages: with a letter for each cell's cage")
    shape, cages = formats.read_cages(
        parts["cages"], parts.get("sums", ""), shape=(n, n) if n else None, largest=limits.LATIN_SIDE
    )
    for cells, total, sign in cages:
        if sign not in ("", "+"):
            raise InputError(f"the cage at {cells[0]} has the clue {total}{sign}, but a sudoku's cages are sums")
    return {"n": shape[0], "cages": [(cells, total) for cells, total, _ in cages]}


def _read_overlapping(parts: dict[str, str]) -> dict[str, Any]:
    from puzzlekit_plugins.numbers.sudoku import boxes, overlapping

    if unread := [name for name in ("regions", "cages", "sums") if name in parts]:
        raise InputError(f"overlapping grids cannot have the part {unread[0]}; a cage is a line: cage: r1c1 r1c2 = 7")
    setting = parts.get("grids", "samurai")
    places, _, size = setting.partition("=")
    line = setting.count("\n") + 1
    n = formats.read_number(size, range(4, limits.LATIN_SIDE + 1), line=line) if size else 9
    box_rows = boxes.checked_height(_read_boxes(parts["boxes"], n) if "boxes" in parts else None, n)
    height = box_rows or boxes.usual_height(n)
    grids = overlapping.read_grids(places.strip(), n, (height, n // height), line)
    return {"n": n, "box_rows": box_rows, "grids": grids, "givens": overlapping.read_board(parts["board"], grids, n)}


def _read_boxes(setting: str, n: int) -> int:
    size = re.fullmatch(r"([0-9]{1,2}) *[xX×] *([0-9]{1,2})", setting.strip())
    if not size or int(size[1]) * int(size[2]) != n:
        raise InputError(f"boxes are rows x columns, such as 2x3, and need {n} cells each", setting.count("\n") + 1)
    return int(size[1])
