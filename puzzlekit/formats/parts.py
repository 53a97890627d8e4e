"""Typed forms with several parts: sections, settings, lists of numbers and cell names.

Each part is text that is padded with empty lines, so that an error in it names a line of the whole.
"""

import re
from collections.abc import Collection, Iterator, Mapping

from puzzlekit import limits
from puzzlekit.cleaning.characters import plain, quoted
from puzzlekit.cleaning.lines import (
    is_comment,
    is_plainly_setting,
    is_title,
    keyed,
    setting,
    skip_title,
    without_comment,
)
from puzzlekit.cleaning.spreadsheets import blamed, whole_digits
from puzzlekit.errors import InputError, nearest
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell

_ANY = range(limits.VALUE + 1)
_SWITCH = dict.fromkeys(("", "yes", "true", "on", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
_CELL = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})", re.IGNORECASE)
_NUMBERED = re.compile(r" +#?([0-9]+)[.,;]*")
_SETTING_THEN_BOARD = re.compile(r"( *([\w-]+): *\w+) *;([^;/]*/[^;]*)")


class _Parts(dict[str, str]):
    def __missing__(self, name: str) -> str:
        raise InputError(f"the part {name} is missing; start it with `{name}:`")


def read_parts(text: str, *, sections: Collection[str] = (), settings: Collection[str] = ()) -> dict[str, str]:
    """Split a text by its `name:` lines. A setting is the rest of its line, and a section runs to the next section.

    What is in no section is the part `board`, which is always there. The colon may be left out of a name that
    stands alone, and of a setting with a one-word value, unless it could be a numbered title such as `Stars 2`.
    Parts may share a line, with `;` between them.
    Asking for a part that is not there is an InputError, so use `get` for one that may be left out.
    """
    text = plain(text)
    known = {"board", *sections, *settings}
    bare = re.compile(rf"\s*({'|'.join(map(re.escape, known))})(?:\s*=|(?=[\s,;]|$))(\s*\S*)[\s,;]*", re.IGNORECASE)
    found: dict[str, dict[int, str]] = {"board": {}}
    current = "board"
    pieces = list(_pieces(text, known, settings))
    stated = {pair[0] for _, line in pieces if (pair := keyed(line))}
    for number, line in pieces:
        key, value = keyed(line) or ("", "")
        if not key and (named := bare.fullmatch(line)):
            key, value = named[1].lower(), named[2]
            key = key if key in settings or not value.strip(" \t,;") else ""
            if key in settings and "=" not in line:
                if key in stated and (named[1] != key or not _NUMBERED.fullmatch(value)):
                    skip_title(line)  # since the setting has a line of its own
                    continue
                if named[1] != key and (numbered := _NUMBERED.fullmatch(value)):
                    fix = f"write {key}: {numbered[1][:20]} if it is one"
                    raise InputError(f"{quoted(line.strip())} could be a setting; {fix}", number)
        if key not in known:
            if current == "board" and setting(line) and (is_plainly_setting(line) or _is_near(key, known)):
                raise InputError(f"{key} is not a part of this puzzle; {nearest(key, known)}", number)
            if found[current].setdefault(number, line) != line:
                raise InputError("only one board may stand on a line", number)
            continue
        if key in found and key != "board":
            raise InputError(f"{key} is given twice", number)
        if key in settings:
            found[key] = {number: value.strip(' \t,;"')}
        else:
            current = key
            found.setdefault(key, {})[number] = value if value.strip(' \t,;"') else ""
    if len(found) > 1 and all(is_title(line) or not any(read_lines(line)) for line in found["board"].values()):
        for line in found["board"].values():  # a puzzle that is all in its sections may never look at these
            skip_title(line)
    return _Parts(
        (key, "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1)))
        for key, lines in found.items()
    )


def _is_near(key: str, known: Collection[str]) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(key, known, cutoff=0.75))


def _pieces(text: str, known: Collection[str], settings: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, cut before each name that follows another part on it."""
    name = re.compile(rf"[; \t](?=(?:{'|'.join(map(re.escape, known))}):)", re.IGNORECASE)
    for number, line in enumerate(text.split("\n"), 1):
        line = without_comment(line, worded=True) if keyed(line) else line
        pieces = name.split(line, len(known)) if ":" in line else [line]
        if len(pieces) > 1 and is_comment(pieces[0] if _is_rows(pieces[0]) else line):
            pieces = [line]
        opening = keyed(pieces[0])
        prose = opening[0] not in known if opening else is_title(pieces[0]) or pieces[0].strip() == "#"
        if len(pieces) > 1 and prose:
            pieces = [line]
        for piece in [piece.rstrip(" \t;") for piece in pieces[:-1] if piece.strip(" \t;")] + pieces[-1:]:
            followed = _SETTING_THEN_BOARD.fullmatch(piece) if ";" in piece else None
            for part in followed.group(1, 3) if followed and followed[2].lower() in settings else [piece]:
                yield number, part


def _is_rows(text: str) -> bool:
    """Whether it is rows of one length with / between them. Those are no comment, though they may start with a wall."""
    rows = text.rstrip(" ;").split("/")
    lengths = ({len(row.split()) for row in rows}, {len(row) for row in rows})
    return len(rows) > 1 and any(len(each) == 1 for each in lengths)


def write_parts(parts: Mapping[str, object]) -> str:
    """The inverse of `read_parts`. A part that is None, False or empty is left out, and True is written as yes."""
    lines: list[str] = []
    in_section = False
    for key, value in parts.items():
        if value is None or value is False or value == "":
            continue
        text = "yes" if value is True else str(value)
        if key == "board" and not in_section:
            lines.append(text)
        else:
            in_section |= isinstance(value, str)
            lines.append(f"{key}:\n{text}" if "\n" in text else f"{key}: {text}")
    return "\n".join(lines)


def read_lines(text: str) -> Iterator[tuple[int, str]]:
    """The number and text of each line that is neither empty nor a comment, without any comment at its end."""
    for number, line in enumerate(plain(text).split("\n"), 1):
        if is_comment(line):
            skip_title(line)
        elif line.strip(' \t,;"'):  # in a line of capitals, as in `CAT # DOG`, a # is more likely a cell
            yield number, (line if line.isupper() else without_comment(line, worded=True)).strip()


def read_numbers(text: str, within: range = _ANY, *, line: int | None = None) -> tuple[int, ...]:
    """Whole numbers with spaces, commas or semicolons between them. `line` is where the text starts."""
    numbers = []
    for number, word in _words(text, line):
        if not (digits := whole_digits(word)):
            raise blamed(InputError(f"{quoted(word)} is not a whole number", number), word)
        if int(digits) not in within:
            bounds = f"at least {within.start:,} and at most {within.stop - 1:,}"
            raise InputError(f"{word} is out of range: it must be {bounds}", number)
        numbers.append(int(digits))
    return tuple(numbers)


def read_number(text: str, within: range = _ANY, *, line: int | None = None) -> int:
    numbers = read_numbers(text, within, line=line)
    if len(numbers) != 1:
        raise InputError(f"expected one number, but found {quoted(text.strip())}", _last_line(text, line))
    return numbers[0]


def read_switch(text: str) -> bool:
    """A setting that is yes or no. Naming it with no value means yes."""
    if (word := text.strip().lower()) not in _SWITCH:
        raise InputError(f"expected yes or no, but found {quoted(word)}", _last_line(text, None))
    return _SWITCH[word]


def read_cells(text: str, shape: Shape, *, line: int | None = None) -> tuple[Cell, ...]:
    """Names such as r1c1, each of which must be on a board of the given shape."""
    cells = []
    for number, word in _words(text, line):
        names = _CELL.findall(word)
        if _CELL.sub("", word):
            raise InputError(f"{quoted(word)} is not a cell; write r2c3 for row 2, column 3", number)
        for row, col in names:
            if not (1 <= int(row) <= shape[0] and 1 <= int(col) <= shape[1]):
                last = Cell(shape[0] - 1, shape[1] - 1)
                raise InputError(f"r{row}c{col} is off the board, which runs from r1c1 to {last}", number)
            cells.append(Cell(int(row) - 1, int(col) - 1))
    return tuple(cells)


def _words(text: str, line: int | None) -> Iterator[tuple[int | None, str]]:
    for number, content in read_lines(text):
        place = None if line is None and "\n" not in text else number + (line or 1) - 1
        yield from ((place, word) for word in re.findall(r'[^\s,;"\[\]()]+', content))


def _last_line(text: str, line: int | None) -> int | None:
    return text.count("\n") + (line or 1) if "\n" in text else line
