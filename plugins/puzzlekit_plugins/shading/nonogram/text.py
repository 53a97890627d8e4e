"""The text form of a nonogram: the `.non` format, looser forms of it, or just the picture."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from puzzlekit import InputError, formats
from puzzlekit_plugins import limits

if TYPE_CHECKING:
    from puzzlekit_plugins.shading.nonogram import Nonogram

Lines = list[tuple[int, str]]

LENGTHS = range(limits.SIDE + 1)  # as they are written, where 0 is an empty clue
PICTURE = formats.Legend({"#": 1, "X": 1, "■": 1, "█": 1, "□": 0}, numbers=range(2), blanks=".-_")
GIVENS = formats.Legend({"#": 1, "x": 0, "1": 1, "0": 0})

_SIZES = {"rows": "height", "columns": "width"}
_KEY = re.compile(r'(?i)"?\b(width|height|givens|(?:row|column|col)(?:s?[_ ]clues|s))\b"?[\s:=,;]*')
_KEYS = {"wid": "width", "hei": "height", "giv": "givens", "row": "rows", "col": "columns"}
_COLOURED = re.compile(r"(?i)[0-9 ,]*[0-9][a-wyz](?:[ ,]++[0-9]++[a-z]?)*+[ ,]*")
_TITLE = re.compile(r'(?![#xX10. ]+$|(?i:row|col\w*) ?[0-9]+[.):]|\w{3}-[0-9]{2}\W*$)["*]*(?:[^\W\d_]{2}|[^ -~]|==|--)')
"""A line that starts with a word, but for a row of givens, a clue with its label, and a clue made into a date."""
_GOAL = re.compile(r'(?i)goal +"?[01]+"?')
"""The answer that a `.non` file carries, which a note would give away."""
_DECIMAL = re.compile(r'(?:[0-9]+\.|"[0-9]+,|[0-9]+,(?=.;))([1-9])[\s",;]*')


def read(cls: type["Nonogram"], text: str) -> "Nonogram":
    if not any(_KEY.match(line) for _, line in formats.read_lines(text)):
        return cls.from_picture(formats.read_board(text, PICTURE).array())
    parts, endings = _parts(text)
    (rows, height), (cols, width) = _clues(parts, "rows"), _clues(parts, "columns")
    if missing := abs(sum(map(sum, rows)) - sum(map(sum, cols))):
        _refuse_lost_cells(parts["rows"] + parts["columns"], endings, missing)
    for key, clues, size in (("rows", rows, height), ("columns", cols, width)):
        # Empty clues at the end of a section look like the gap after it. The totals tell them from missing lines.
        if len(clues) > size or (len(clues) < size and missing):
            raise InputError(f"expected clues for {size} {key}, but there are {len(clues)}", parts[key][0][0])
        clues += [()] * (size - len(clues))
    drawn = dict(parts.get("givens", []))
    board = "\n".join(drawn.get(number, "") for number in range(1, max(drawn, default=0) + 1))
    givens = formats.read_board(board, GIVENS, shape=(height, width)).items() if drawn else ()
    return cls(height, width, tuple(rows), tuple(cols), givens)


def write(puzzle: "Nonogram") -> str:
    lines = [f"width {puzzle.cols}", f"height {puzzle.rows}"]
    for key, clues in (("rows", puzzle.row_clues), ("columns", puzzle.col_clues)):
        lines += ["", key, *(",".join(map(str, clue)) or "0" for clue in clues)]
    givens = formats.Board.sparse((puzzle.rows, puzzle.cols), puzzle.givens)
    return "\n".join(lines + (["", "givens", formats.write_board(givens, GIVENS)] if puzzle.givens else []))


def split(lines: Iterable[tuple[int, str]]) -> Iterator[formats.Record]:
    """Once a puzzle has clues and both its sections, a key that comes again starts the next."""
    held, seen, has_clues = Lines(), set[str](), False
    for number, line in lines:
        keys = {key for key, _ in _keyed(formats.plain_text(line))}
        if keys & seen and not has_clues:  # `rows 5` and `columns 5` only gave the size
            seen -= _SIZES.keys()
        elif keys & seen and seen >= _SIZES.keys():
            yield formats.Record.of(held)
            held, seen, has_clues = [], set(), False
        held.append((number, line))
        seen |= keys
        has_clues |= bool(seen & _SIZES.keys() and re.search(r"[/\[]" if keys else r"\d", line))
    yield from [formats.Record.of(held)] if seen else formats.split_boards(held)


def _keyed(line: str) -> list[tuple[str, str]]:
    """The keys on a line that starts with one, each with what follows it."""
    pieces = _KEY.split(line.strip())[1:] if _KEY.match(line.strip()) else []
    return [(_KEYS[key[:3].lower()], rest.strip(' \t,;"')) for key, rest in zip(pieces[::2], pieces[1::2], strict=True)]


def _parts(text: str) -> tuple[dict[str, Lines], Lines]:
    """For each key, the rest of its line and the lines under it; and the titles that end a section of clues."""
    content, parts, endings, key = dict(formats.read_lines(text)), dict[str, Lines](), Lines(), ""
    for number, raw in enumerate(formats.plain_text(text).split("\n"), 1):
        line = content.get(number, "")
        if re.match(r'(?i)"?colou?r\b', line) or (key in _SIZES and _COLOURED.fullmatch(line)):
            raise InputError("this is a colour nonogram, a variant that is not supported", number)
        for key, rest in _keyed(line):
            if key in _SIZES and " ".join(each for _, each in parts.get(key, [])).strip().isdecimal():
                parts.setdefault(_SIZES[key], parts.pop(key))  # `rows 5` was the size, and here come the clues
            if key in parts:
                raise InputError(f"{key} is given twice", number)
            parts[key] = [(number, rest)]
        if _KEY.match(line) or (not line and raw.strip(' \t,;"')):  # a key or a comment
            continue
        if key in (*_SIZES, "givens") and not _TITLE.match(line):
            parts[key].append((number, line))
        elif endings and re.fullmatch(r"[0-9]{1,3}(?:[\s,;]++[0-9]{0,3})*+", line):
            raise InputError(f"this clue stands under {endings[-1][1][:30]!r}, not under rows or columns", number)
        elif line:
            if not _GOAL.fullmatch(line):
                formats.skip_title(line)
            endings, key = endings + ([(number, line)] if key in _SIZES else []), ""
    return parts, endings


def _clues(parts: dict[str, Lines], key: str) -> tuple[list[tuple[int, ...]], int]:
    """The clues of a section, and how many there should be."""
    if key not in parts:
        raise InputError(f"the clues of the {key} are missing; list them under a line that says {key}")
    heading, *lines = parts[key]
    while lines and not lines[-1][1]:
        lines.pop()
    stated = parts.get(_SIZES[key], [])[:1]
    if lines and heading[1].isdecimal() and not stated:  # `rows 10` above ten clues
        stated = [heading]
    elif heading[1]:
        lines.insert(0, heading)
    items = formats.read_items(lines)
    written = [item for item in items if item[1]]
    size = formats.read_number(stated[0][1], LENGTHS[1:], line=stated[0][0]) if stated else len(written)
    if not stated and (gaps := [at for at, item in items if not item and at >= (written or items)[0][0]]):
        raise InputError(f"is this an empty clue? Write 0 for one, or state the {_SIZES[key]}", gaps[0])
    return [_clue(*item) for item in (written if len(written) == size else items)], size


def _clue(line: int, text: str) -> tuple[int, ...]:
    spaced = text if "E+" in text.upper() else text.replace(".", " ")  # a point parts two runs, except in 1.0E+00
    return tuple(filter(None, formats.read_numbers(spaced, LENGTHS, line=line)))


def _refuse_lost_cells(lines: Lines, endings: Lines, missing: int) -> None:
    """The totals of rows and columns differ. Name the line at fault, if one may have lost the `missing` cells."""
    for number, line in lines:
        if (cut := _DECIMAL.fullmatch(line)) and missing == 9 * int(cut[1]):  # 3.10 was saved as 3.1
            raise InputError(f"did a spreadsheet drop the 0 of {cut[1]}0 here? Put spaces between the numbers", number)
    for number, line in endings:
        if re.search(r"[^0-9#][0-9]{1,3}$", line):
            raise InputError(f"{line[:30]!r} could be a clue with words beside it; delete the words", number)
