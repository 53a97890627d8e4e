"""Ways to divide the typed lines of a file into puzzles. A plugin's `split` is one of these, or built on them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, islice

from puzzlekit.cleaning.characters import plain, plain_text
from puzzlekit.cleaning.lines import (
    NUMBERING,
    clean_line,
    is_comment,
    is_title,
    keyed,
    setting,
    stated_size,
    without_comment,
)
from puzzlekit.formats.layout import is_frame
from puzzlekit.formats.records import Line, Record

_ONLY_CELLS = re.compile(r" *[0-9.][0-9., ]*")
_LOOKAHEAD = 200  # lines in which a file shows whether it holds a puzzle a line


def split_lines(lines: Iterable[Line], is_puzzle: Callable[[str], object] | None = None) -> Iterator[Record]:
    """A puzzle a line, between empty lines, comments and titles. A damaged line is a record too, to be reported.

    With `is_puzzle`, this holds only if it accepts a line near the top; any other file goes to `split_boards`.
    """
    lines = iter(lines)
    if is_puzzle:
        top: list[Line] = []
        for line in islice(lines, _LOOKAHEAD):
            top.append(line)
            if is_puzzle(line[1]):
                break
        else:
            yield from split_boards(chain(top, lines))
            return
        lines = chain(top, lines)
    for number, text in lines:
        if _ONLY_CELLS.fullmatch(text) or (is_puzzle and is_puzzle(text)) or clean_line(text).strip(" \t,;\u00a0"):
            yield Record(number, text)


def split_boards(lines: Iterable[Line]) -> Iterator[Record]:
    """All the lines are one puzzle, unless they are plainly several.

    What is in doubt stays together, and `read_board` then refuses it rather than guess.
    """
    return split_like(lines, lambda: "")


def split_like(lines: Iterable[Line], sample: Callable[[], str]) -> Iterator[Record]:
    """`split_boards` for puzzles that may each be several boards, as in the text of a sample. Few files need that."""
    boards = cache(lambda: _boards_in(sample()))
    held: list[_Block] = []
    keys: set[str] = set()
    several = False
    for block in _blocks(lines):
        if held and block.body and held[0].body and _starts_another(held, keys, block, several, boards):
            yield Record.of(line for part in held for line in part.lines)
            held, keys, several = [], set(), True
        held.append(block)
        keys.update(block.keys)
    if held:
        yield Record.of(line for part in held for line in part.lines)


@dataclass
class _Block:
    """Lines with no gap between them, and the titles, comments and empty lines that lead up to them."""

    lines: list[Line] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    titled: bool = False
    numbered: bool = False
    slashed: bool = False

    @cached_property
    def width(self) -> int:
        """The usual number of cells in a row, as far as it shows without knowing the puzzle."""
        first = 1 if len(self.body) > 2 and stated_size(self.body[0]) else 0
        rows = [plain(row) for row in self.body[first:50] if not is_frame(plain(row))] or [""]
        if delimiter := next((mark for mark in "\t;," if mark in rows[0].strip(" []")), None):
            widths = [row.strip(" []").removesuffix("],").count(delimiter) + 1 for row in rows]
        else:
            tokens = [re.findall(r"[^\s|\[\]]+", row) for row in rows]
            packed = all(len(token) > 1 for row in tokens for token in row)
            widths = [sum(map(len, row)) if packed else len(row) for row in tokens]
        return Counter(widths).most_common(1)[0][0]

    @cached_property
    def height(self) -> int:
        """Rows, among which a line of dashes counts only if it is exactly as long as one."""
        return sum(not is_frame(row) or row.strip() == "-" * self.width for row in map(plain, self.body))

    @property
    def sized(self) -> bool:
        """Does its first line give the size of the rest, with or without a margin of clues?"""
        sizes = ({self.height - 1 - margin, self.width - margin} for margin in range(3))
        return self.width > 2 and set(stated_size(self.body[0])) in sizes

    @property
    def square(self) -> bool:
        return self.height == self.width > 1

    @property
    def opening(self) -> str | None:
        return setting(self.body[0]) if self.body else None

    def is_ended_by(self, line: str) -> bool:
        """Is the line empty? Bare separators are a row of blanks, unless the rows so far have no empty field."""
        if line.strip(" \t,;") or not (self.body and line.strip(" ")):
            return not line.strip(" \t")
        return not any(re.search(r"(?:^|[\t,;])(?:[\t,;]|$)", row) for row in self.body[:50])


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    block = _Block()
    for number, typed in lines:
        if block.body and not block.slashed and _ONLY_CELLS.fullmatch(typed):  # most lines need no second look
            block.lines.append((number, typed))
            block.body.append(typed)
            continue
        line = without_comment(plain_text(typed), worded=True)
        two_wide = bool(block.body) and len(block.body[-1].split(maxsplit=2)) == 2  # then `# 3` is a row
        comment = is_comment(line) or (not two_wide and re.fullmatch(r" *# +[0-9]+\s*", line) is not None)
        title = not comment and is_title(line) and not (block.keys and keyed(line))
        gap = comment or title or block.is_ended_by(line)
        slashed = not gap and not block.keys and _is_slashed(line)
        if block.body and (gap or slashed or block.slashed):
            yield block
            block = _Block()
        block.lines.append((number, typed))
        if gap:
            block.titled |= title or comment
            block.numbered |= (title or comment) and any(map(str.isdigit, line))
        else:
            block.body.append(line)
            block.slashed = slashed
            block.keys += filter(None, [setting(line)] if ":" in line else [])
    if block.lines:
        yield block


def _boards_in(text: str) -> int:
    """How many boards with no name make one puzzle. Bands of one board, and rows set apart, are not boards."""
    blocks = [block for block in _blocks(enumerate(text.split("\n"))) if block.body]
    blocks[1:] = [block for block in blocks[1:] if not block.opening]
    if len(blocks) < 2 or len(blocks[0].body) + blocks[0].slashed < 2:
        return 1
    banded = all(block.width == blocks[0].height * len(blocks) == block.height * len(blocks) for block in blocks)
    return 1 if banded else len(blocks)


def _is_slashed(line: str) -> bool:
    if "/" not in line:
        return False
    if ":" in line:  # a whole puzzle, if a board stands beside its named parts
        return any(_is_slashed(piece) for piece in line.split(";") if ":" not in piece)
    sizes = [len(piece.split()) for piece in NUMBERING.sub("", line, 1).strip().removesuffix("/").split("/")]
    return len(sizes) > 1 and (max(sizes) == 1 or len(set(sizes)) == 1)


def _starts_another(
    held: list[_Block], keys: set[str], block: _Block, several: bool, boards: Callable[[], int]
) -> bool:
    first, last = held[0], held[-1]
    if block.keys or keys:
        repeats = not keys.isdisjoint(block.keys)
        return block.opening == first.opening and (repeats or (block.numbered and first.numbered))
    if boards() > 1:
        return len(held) == boards()
    if block.slashed or last.slashed:
        return several or (block.slashed and last.slashed)
    if len(block.body) < 2 or len(last.body) < 2:  # rows with empty lines between them
        return block.numbered and first.numbered
    headed = (block.titled and first.titled) or (block.sized and first.sized)
    if headed or block.width != last.width or (block.square and last.square):
        return True
    # Bands of rows that add up to a square are one board, and what follows in the same form is the next.
    complete = len(held) <= last.width and sum(part.height for part in held) == last.width
    return (complete and (several or block.height == first.height)) or (several and block.square)
