"""The form that a person types: the `.non` format, looser forms of it, or just the picture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from puzzlekit import InputError
from puzzlekit.formats import (
    Board,
    Legend,
    Record,
    plain_text,
    read_board,
    read_lines,
    read_number,
    read_numbers,
    split_boards,
    write_board,
)
from puzzlekit_plugins.nonogram.clues import LENGTHS, clues_of

if TYPE_CHECKING:
    from puzzlekit_plugins.nonogram import Nonogram

Lines = list[tuple[int, str]]

PICTURE = Legend({"#": 1, "X": 1, "■": 1, "█": 1, "□": 0}, numbers=range(2), blanks=".-_")
GIVENS = Legend({"#": 1, "x": 0, "1": 1, "0": 0})

_NAMES = {"cols": "columns", "colour": "color"}
_KEY = re.compile(r'"?(width|height|rows|columns|cols|givens|colou?r)\b"?[\s:=,;]*(.*)', re.IGNORECASE)
_SECOND_KEY = re.compile(r"(?<=[0-9\s,;/])(?=(?:width|height|rows|columns|cols|givens)\b)", re.IGNORECASE)
_WORD = re.compile(r'"?[^\W\d_]{2}|={3}|-{2}')
_CLUE = re.compile(r"[0-9]{1,3}(?:[\s,;]+[0-9]{1,3})*[\s,;]*")
_COLOURED = re.compile(r"(?:[\s,]*[0-9]{1,3}[a-z]?(?![0-9]))+[\s,]*", re.IGNORECASE)
_DATE = re.compile(
    r'"?((?:[0-9]{1,2}([./])[0-9]{1,2}\2[12][0-9]{3}|0[0-9]\.[0-9]{2}\.[0-9]{2}|[A-Z][a-z]{2}-[0-9]{2}))[\s",;]*'
)
_SHORT_DATE = re.compile(r"([0-9]{1,2}/[0-9]{1,2}/[23][0-9])[\s,;]*")
_COLOUR = "this is a colour nonogram, a variant that is not supported"


def read(cls: type[Nonogram], text: str) -> Nonogram:
    if not (parts := _parts(text)):
        picture = read_board(text, PICTURE).filled(0)
        return cls(len(picture), len(picture[0]), clues_of(picture), clues_of(zip(*picture, strict=True)))
    (rows, height), (cols, width) = _clues(parts, "rows", "height"), _clues(parts, "columns", "width")
    # Empty clues at the end of a section look like the gap after it. The totals tell them from missing lines.
    excess = sum(map(sum, rows)) - sum(map(sum, cols))
    balanced = excess == 0
    _check_decimals(parts["rows" if excess < 0 else "columns"], abs(excess))
    for key, clues, size in (("rows", rows, height), ("columns", cols, width)):
        if len(clues) > size or (len(clues) < size and not balanced):
            raise InputError(f"expected clues for {size} {key}, but there are {len(clues)}", parts[key][0][0])
        clues += [()] * (size - len(clues))
    drawn = dict(parts.get("givens", []))
    board = "\n".join(drawn.get(number, "") for number in range(1, max(drawn, default=0) + 1))
    givens = read_board(board, GIVENS, shape=(height, width)).items() if drawn else ()
    return cls(height, width, tuple(rows), tuple(cols), givens)


def write(puzzle: Nonogram) -> str:
    lines = [f"width {puzzle.cols}", f"height {puzzle.rows}"]
    for key, clues in (("rows", puzzle.row_clues), ("columns", puzzle.col_clues)):
        lines += ["", key, *(",".join(map(str, clue)) or "0" for clue in clues)]
    if puzzle.givens:
        lines += ["", "givens", write_board(Board.sparse((puzzle.rows, puzzle.cols), puzzle.givens), GIVENS)]
    return "\n".join(lines)


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """Once a puzzle has both its sections, a key that comes again starts the next."""
    held: Lines = []
    seen: set[str] = set()
    for number, line in lines:
        keys = {key for _, content in read_lines(line) for key, _ in _keyed(content)}
        if keys & seen and {"rows", "columns"} <= seen:
            yield Record.of(held)
            held, seen = [], set()
        held.append((number, line))
        seen |= keys
    yield from [Record.of(held)] if seen else split_boards(held)


def _keyed(line: str) -> list[tuple[str, str]]:
    """The keys on a line that starts with one, each with what follows it."""
    pieces = map(_KEY.fullmatch, _SECOND_KEY.split(line)) if _KEY.match(line) else ()
    return [(_NAMES.get(key := found[1].lower(), key), found[2].strip(' \t,;"')) for found in pieces if found]


def _parts(text: str) -> dict[str, Lines]:
    """For each key, the rest of its line and the lines under it. Empty lines are kept, and unknown keys are not."""
    text = plain_text(text)
    content = dict(read_lines(text))
    parts: dict[str, Lines] = {}
    current: Lines = []
    closing = ""  # the words that ended the last section
    for number, raw in enumerate(text.split("\n"), 1):
        line = content.get(number, "")
        if keyed := _keyed(line):
            for key, rest in keyed:
                if key == "color":
                    raise InputError(_COLOUR, number)
                if key in parts:
                    raise InputError(f"{key} is given twice", number)
                current = parts[key] = [(number, rest)]
                closing = ""
        elif _WORD.match(line) and not _DATE.fullmatch(line) and line.strip("#xX10. "):
            current, closing = [], line if {"rows", "columns"} & set(parts) else ""
        elif closing and _CLUE.fullmatch(line):
            raise InputError(f"this clue stands under {closing[:30]!r}, not under rows or columns", number)
        elif line or not raw.strip(' \t,;"'):
            current.append((number, line))
    return parts


def _clues(parts: dict[str, Lines], key: str, size_key: str) -> tuple[list[tuple[int, ...]], int]:
    """The clues of a section, and how many there should be."""
    if key not in parts:
        raise InputError(f"the clues of the {key} are missing; list them under a line that says {key}")
    (start, rest), *lines = parts[key]
    while lines and not lines[-1][1]:
        lines.pop()
    stated = parts.get(size_key, [])[:1]
    if lines and rest.isdecimal() and not stated:  # `rows 10` above ten clues
        stated, rest = [(start, rest)], ""
    lines = [(start, rest)] * bool(rest) + lines
    for number, line in lines:
        if date := _DATE.fullmatch(line) or (len(lines) > 1 and _SHORT_DATE.fullmatch(line)):
            raise InputError(f"a spreadsheet made a date of this clue, {date[1]}; format the cells as text", number)
    pieces = [(number, piece.strip()) for number, line in lines for piece in line.removesuffix("/").split("/")]
    written = [piece for piece in pieces if piece[1]]
    size = read_number(stated[0][1], LENGTHS[1:], line=stated[0][0]) if stated else len(written)
    first = written[0][0] if written else start
    if not stated and (gaps := [number for number, piece in pieces if not piece and number >= first]):
        raise InputError(f"is this an empty clue? Write 0 for one, or state the {size_key}", gaps[0])
    return [_clue(*piece) for piece in (written if len(written) == size else pieces)], size


def _check_decimals(lines: Lines, missing: int) -> None:
    """A spreadsheet takes the clue 3.10 or 3,10 for a number, and saves it as 3.1. Then the totals do not agree."""
    decimal = re.compile(r'(?:[0-9]+\.|"[0-9]+,|[0-9]+,(?=.;))([1-9])[\s",;]*')
    for number, line in lines:
        if (found := decimal.fullmatch(line)) and missing == 9 * int(found[1]):
            raise InputError(
                f"the rows and the columns differ by {missing} cells: did a spreadsheet drop the 0 of {found[1]}0 "
                "here? Put spaces between the numbers",
                number,
            )


def _clue(number: int, text: str) -> tuple[int, ...]:
    if re.search("[a-zA-Z]", text) and _COLOURED.fullmatch(text):
        raise InputError(_COLOUR, number)
    return tuple(
        filter(None, read_numbers(text if "E+" in text.upper() else text.replace(".", " "), LENGTHS, line=number))
    )
