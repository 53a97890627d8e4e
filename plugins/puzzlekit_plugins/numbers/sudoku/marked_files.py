"""Divide a file whose sudokus may have variants: as f-puzzles links, or as boards with lines of marks.

The classic splitter never sees a link. It sees empty lines in place of the marks, which are then put back into the
puzzle that they belong to.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from puzzlekit.formats import Record, clean_line
from puzzlekit_plugins.numbers.sudoku.marks import is_foreign, keyed

Line = tuple[int, str]
Split = Callable[[Iterable[Line]], Iterable[Record]]
Owned = deque[tuple[int, list[Line]]]
"""Runs of marks, each with the number of some line of its board."""

# These are compiled on first use, which a classic sudoku seldom comes to.
_ADDRESS = r"""(?:https?://|\b(?:www\.)?f-puzzles\.com/|\bsudokupad\.app/)[^\s"'<>`()\[\],;|]+"""
_SPACED = r"[^\s+]{0,60}N4Ig[A-Za-z0-9/= ]+"
"""A link in which a web form has turned each + into a space."""
_WRAPPED = r"\s*(?![0-9]+\s*$)[A-Za-z0-9+/%=]+>?\s*"
_WRAPPED_WIDTH = range(60, 133)
"""The lengths of line at which mail and editors break a link."""
_NO_BOARD = r"[\s,;]*(?:(?:#|//).*)?"


def with_marks(lines: Iterable[Line], split: Split) -> Iterator[Record]:
    rest = iter(lines)
    ahead: list[Line] = []  # a line that has been read, and that the next step starts with
    has_links = False

    def until_link() -> Iterator[Line]:
        nonlocal has_links
        for line in _resumed(ahead, rest):
            if ("/" in line[1] or "N4Ig" in line[1]) and _links_in(line[1]):
                has_links = True
                ahead.append(line)
                return
            yield line

    while True:
        for record in _boards(until_link(), split):
            if not has_links or any(clean_line(row) and re.search("[0-9.]", row) for row in record.text.split("\n")):
                yield record
        if not ahead:
            return
        number, text = ahead.pop()
        links, width = _links_in(text), len(text.rstrip())
        clean_line(
            re.sub(_ADDRESS, "", text) if links != [text.strip()] else "", lambda _: False
        )  # only to note the words
        is_wrapped = width in _WRAPPED_WIDTH and "N4Ig" in links[-1] and text.rstrip().endswith(links[-1])
        while is_wrapped and (line := next(rest, None)):
            if re.fullmatch(_WRAPPED, line[1]) and not is_foreign(line[1]):
                links[-1] += line[1].strip()
                is_wrapped = len(line[1].rstrip()) in _WRAPPED_WIDTH
            else:
                ahead.append(line)
                break
        yield from (Record(number, link) for link in links)


def _resumed(ahead: list[Line], rest: Iterator[Line]) -> Iterator[Line]:
    return chain([ahead.pop()], rest) if ahead else rest


def _links_in(text: str) -> list[str]:
    """The links of f-puzzles and the like. Among words, a short link only says where a typed puzzle came from."""
    if text.lstrip().startswith(("#", "//")):
        return []
    found = [address for address in re.findall(_ADDRESS, text) if is_foreign(address)]
    if re.fullmatch(_SPACED, text) and is_foreign(text):
        return [text.strip()]
    if is_foreign(text):
        return list(dict.fromkeys(found)) or [text.strip()]
    whole = [address for address in dict.fromkeys(found) if "N4Ig" in address]
    return [] if not whole or _is_mark(text, after_mark=False) else whole


def _boards(lines: Iterable[Line], split: Split) -> Iterator[Record]:
    owned: Owned = deque()
    for record in split(_without_marks(lines, owned)):
        own: list[Line] = []
        while owned and owned[0][0] <= record.line + record.text.count("\n"):
            own += owned.popleft()[1]
        if own:
            texts = dict(enumerate(record.text.split("\n"), record.line)) | dict(own)
            record = Record.of((line, texts.get(line, "")) for line in range(min(texts), max(texts) + 1))
        yield record
    yield from (Record(own[0][0], own[0][1]) for _, own in owned)  # marks with no board, which are refused


def _without_marks(lines: Iterable[Line], owned: Owned) -> Iterator[Line]:
    """Marks belong to the board above them, unless a gap parts them from it and the next board follows at once.

    A board's last line is held back until its marks are in `owned`.
    """
    held: list[Line] = []  # that line, and the empty lines and emptied marks after it
    board = 0  # its number
    marks: list[Line] = []
    latest = 0  # where in `marks` the run after the latest gap starts, or -1 if no gap has come
    for number, text in lines:
        if (marks or ":" in text or "：" in text) and _is_mark(text, after_mark=bool(marks)):
            if number - 1 != (marks[-1][0] if marks else board):
                latest = len(marks)
            elif not marks:
                latest = -1
            marks.append((number, text))
            text = ""
        elif text[:1].isdigit() or text[:1] == "." or not re.fullmatch(_NO_BOARD, text):
            if marks:
                cut = 0 if not board else latest if latest >= 0 and marks[-1][0] == number - 1 else len(marks)
                owned += [run for run in ((board, marks[:cut]), (number, marks[cut:])) if run[1]]
                marks = []
            yield from held
            held, board = [], number
        held.append((number, text))
    if marks:
        owned.append((board or marks[0][0], marks))
    yield from held


def _is_mark(text: str, after_mark: bool) -> bool:
    if not (after_mark or keyed(text)):
        return False
    from puzzlekit_plugins.numbers.sudoku.variants.text import is_mark

    return is_mark(text, after_mark)
