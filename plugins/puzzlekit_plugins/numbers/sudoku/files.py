"""What collections and other programs put round a sudoku: further columns, headers and move histories."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from puzzlekit import InputError
from puzzlekit.formats import Record, clean_line, skip_title, split_boards, split_lines
from puzzlekit_plugins.numbers.sudoku.killer_codes import code_in
from puzzlekit_plugins.numbers.sudoku.marked_files import with_marks

Line = tuple[int, str]

_LENGTHS = {n * n for n in range(4, 26)}
_COLUMN = re.compile(r'[^\s,;:|"\ufeff]{16,}')
_HASH = re.compile(r"(?=.*[a-f])[0-9a-f-]{16,64}")
_CELLS = re.compile(r"(?=.*[0-9.])[\w.*?·-]+|[A-Y_*?-]{81,}")
_PART = re.compile(r"(?i)\b(?:boxes|cages|diagonal|grids|regions|sums)\s*[:=]|\w:\s*(?:yes|true)\b|^\s*diagonal\s*$")
_NAMED_PART = re.compile(r"(?i)\b(?:boxes|cages|diagonal|regions|sums):")
_DATA = re.compile(r"[\w.]{31}|[0-9.]{12}", re.ASCII)
_NO_NAME = re.compile(r"[0-9a-f.-]{12,}")  # a solution or a hash
_NINE = re.compile(r"\s*9(?:[ ,x×]+9)?\s*")  # a line that gives the size
_MOVE = re.compile(r"[IE][0-9]{3,12}")
_SDK_HEADER = re.compile(r"\s*(?:#(?![A-Z/0]{3,5}[!?]|N/A)[A-Z]|\[Puzzle\]\s*$)")
_SDK_STATE = re.compile(r"\s*\[(?:State|PencilMarks|Colou?rs)\]\s*")
_LINKED = re.compile(r"(?<=[=/#?])[0-9.]{81}(?=[&/#]|$)")
_ROW = re.compile(r"[0-9.](?:\W{0,3}[0-9.]){8}")
_LONGEST = 5_000  # characters of a line in which a puzzle and its solution are looked for
_LOOKAHEAD = 40  # lines: more than the tallest board and its title


def split(lines: Iterable[Line]) -> Iterator[Record]:
    """A file that starts as a collection of classic sudokus may have millions, so it is not searched for marks."""
    lines = iter(lines)
    top = list(islice(lines, _LOOKAHEAD))
    texts = [text for _, text in top if not text.startswith("#")]
    is_plain = all(len(text) > 80 and ":" not in text and "N4Ig" not in text for text in texts)
    if is_plain and len(texts) > _LOOKAHEAD // 2 and len(top) == _LOOKAHEAD:
        return _split_classic(chain(top, lines))
    return with_marks(chain(top, lines), _split_classic)


def _split_classic(lines: Iterable[Line]) -> Iterator[Record]:
    """A puzzle a line if the file starts that way, and otherwise boards."""
    lines = iter(lines)
    top = list(islice(lines, _LOOKAHEAD))
    texts = [text[:_LONGEST] for _, text in top if not text.lstrip().startswith("#")]
    # Sixteen characters are a whole 4×4 board, unless such lines have numbers that only a 16×16 board can hold.
    rows = [text for text in texts if len(text.strip()) == 16 and re.search("[5-9A-Pa-p]", text)]
    wide = len(rows) > 1 and 2 * len(rows) > sum(map(_is_puzzle, texts)) - len(rows)
    if wide or any(map(_PART.search, texts)):
        return split_boards(chain(top, lines))
    # Above a board, a link that holds one is only its source.
    linked = any(map(linked_cells, texts)) and all(linked_cells(text) or not _ROW.search(text) for text in texts)
    is_puzzle: Callable[[str], object] = linked_cells if linked else _is_puzzle
    if not any(map(is_puzzle, texts)):
        return split_lines(without_extras(chain(top, lines)), lambda text: _is_puzzle(text) and len(text) > 80)
    first = next(at for at, (_, text) in enumerate(top) if is_puzzle(text))
    headings = [(number, clean_line(text, _DATA.search)) for number, text in top[:first] if not _NINE.fullmatch(text)]
    return split_lines(chain(headings, top[first:], lines), is_puzzle)


def linked_cells(line: str) -> str | None:
    """The 81 cells in a link to any site, as in `sudoku.htm?bd=530070000…`, if the link is all of the line."""
    found = _LINKED.findall(line.strip()) if "://" in line and re.fullmatch(r"\s*https?://\S+\s*", line) else []
    return " ".join(found) or None


def without_extras(lines: Iterable[Line]) -> Iterator[Line]:
    """Empty the lines of an .sdk file's header and saved state, and of an .ss file's history of moves."""
    after_gap = in_state = False
    for number, text in lines:
        if linked := linked_cells(text):
            skip_title(text.replace(linked, ""))
        header = bool(_SDK_HEADER.match(text) or linked)
        in_state = not header and (in_state or bool(_SDK_STATE.fullmatch(text)))
        bare = text.strip(" \t\r,;")
        move = bool(_MOVE.fullmatch(bare)) and (after_gap or len(bare) not in (4, 6, 8, 9))
        after_gap = move or not bare or bare.endswith("-*")
        yield number, "# a header" if header else "" if in_state or move else text


def puzzle_column(line: str) -> str | None:
    """The cells of a puzzle that stands on one line, perhaps among a name, a rating and a solution."""
    columns = _columns(line)
    has_part = (":" in line or "=" in line) and line.lower() != line.upper() and _PART.search(line)
    if not columns or "/" in columns[0] or (has_part and _NAMED_PART.search(line)):
        return None
    cells = columns[0]
    if len(cells) not in _LENGTHS:
        if not _CELLS.fullmatch(cells):
            return None
        raise InputError(f"the line has {len(cells)} cells, but a 9×9 sudoku has 81; write . for each blank", 1)
    if has_part:
        raise InputError("write a setting after the board, as in `; diagonal: yes`", 1)
    for other in columns[1:]:
        if len(other) == len(cells) and any(a != b and a in "123456789" for a, b in zip(cells, other, strict=True)):
            raise InputError(
                "a second board on the line is not a solution of the first; give each puzzle its own line, "
                "and put a jigsaw's layout under regions:",
                1,
            )
    if (beside := _NO_NAME.sub("", line.replace(cells, ""))).strip(" \t,;:.0123456789"):
        clean_line(beside, _DATA.search)  # to note a name
    return cells


def _columns(line: str) -> list[str]:
    """The columns that are long enough to be a board."""
    return [column for column in _COLUMN.findall(line, 0, _LONGEST) if len(column) == 81 or not _HASH.fullmatch(column)]


def _is_puzzle(line: str) -> bool:
    if line.lstrip().startswith(("#", "//")):
        return False
    return bool(code_in(line)) or any(
        len(column) in _LENGTHS and _CELLS.fullmatch(column) for column in _columns(line)[:1]
    )
