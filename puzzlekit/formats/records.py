"""Stream a file of any length as one record for each puzzle."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple, cast

from puzzlekit import limits
from puzzlekit.cleaning.characters import without_typesetting
from puzzlekit.cleaning.lines import is_comment, is_title, setting
from puzzlekit.cleaning.notes import Reading
from puzzlekit.errors import InputError
from puzzlekit.formats.addresses import addresses_in

Line = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_FILLER = re.compile(r"[\s,;]*|\s*(?:#+|#\s*[0-9]+|-+|=+|[\[\]]|//.*)\s*")
_HEADING = re.compile(r'(?:"?[A-Za-z_ ]{2,30}+"?[,;\t]){1,30}"?[A-Za-z_ ]{2,30}"?')
_PREAMBLE = 10_000  # lines of words kept while waiting to see whether a typed puzzle follows them


class Record(NamedTuple):
    """The text of one puzzle. Line k of the text is line `line + k - 1` of the file."""

    line: int
    text: str

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Record":
        """Join consecutive lines."""
        numbers, texts = zip(*lines, strict=True)
        return cls(numbers[0], "\n".join(texts))


Split = Callable[[Iterable[Line]], Iterable[Record]]


def records(lines: Iterable[str], split: Split) -> Iterator[Record]:
    """A JSON object, a link or a game ID is a record by itself; `split` divides the lines between them.

    There is always at least one record, so that a file with no puzzle in it is an error and not an empty result.
    """
    found = _records(lines, split)
    while True:
        with Reading():
            record = next(found, None)
        if record is None:
            return
        yield record


def _records(lines: Iterable[str], split: Split) -> Iterator[Record]:
    words: deque[Line] = deque(maxlen=_PREAMBLE)
    found = False
    for whole, run in groupby(_self_contained(lines), key=lambda item: isinstance(item, Record)):
        for record in cast(Iterator[Record], run) if whole else _typed(run, split, words):
            found = True
            yield record
    if not found:
        yield from list(split(iter(words))) or [Record.of(words or [(1, "")])]


def _typed(run: Iterator[Line], split: Split, words: deque[Line]) -> Iterable[Record]:
    """Split a run of lines, unless all of them are titles, a table's heading, comments or empty."""
    words.clear()
    for line in run:
        words.append(line)
        text = line[1]
        if not (_FILLER.fullmatch(text) or _HEADING.fullmatch(text) or is_comment(text) or is_title(text)):
            return _bounded(chain(list(words), run), words[0][0], split)
    return ()


def _bounded(lines: Iterable[Line], start: int, split: Split) -> Iterator[Record]:
    """`split`, but it may not gather lines without end."""

    def taken() -> Iterator[Line]:
        for line in lines:
            if line[0] - start > limits.PUZZLE_LINES:
                raise InputError(f"the puzzle is past the size limit of {limits.PUZZLE_LINES:,} lines", start)
            yield line

    for record in split(taken()):
        start = record.line
        yield record


def _self_contained(lines: Iterable[str]) -> Iterator[Line]:
    """Pass lines on, but turn those of a JSON object, a link or a game ID into a Record."""
    pending: list[Line] = []  # the lines of a JSON object that is still open
    depth = 0
    in_section = False  # a section's own lines may look like game IDs, as 1:2,3 does
    for number, raw in enumerate(lines, 1):
        line = without_typesetting(raw.rstrip("\r\n").lstrip("\ufeff\u200b"))
        opens = "{" in line and line.lstrip().removeprefix("[").lstrip().startswith("{")
        in_json = opens or (pending and '"' in line)
        addresses = addresses_in(line) if not in_json and (":" in line or "#" in line or "?" in line) else ()
        if pending and (addresses or _starts_another(line, pending)):
            yield Record.of(pending)
            pending, depth = [], 0
        if pending or opens:
            pending.append((number, line))
            bare = _JSON_STRING.sub("", line)
            depth += bare.count("{") - bare.count("}")
            if depth <= 0:
                yield from _objects(Record.of(pending))
                pending, depth = [], 0
        elif addresses and not (in_section and re.match("[0-9]+:", addresses[0])):
            yield from (Record(number, address) for address in addresses)
        else:
            if not line or ":" in line:
                in_section = bool(line) and (in_section or (line.rstrip().endswith(":") and bool(setting(line))))
            yield number, line
    if pending:
        yield Record.of(pending)


def _objects(record: Record) -> Iterator[Record]:
    """Take the objects out of a JSON list, or out of the part of one that ends on the same line."""
    line, text = record
    if not text.lstrip().startswith("[") and not text.rstrip().endswith((",", "]")):
        yield record
        return
    depth = start = 0
    for piece in re.finditer(rf"{_JSON_STRING.pattern}|[{{}}]", text):
        if piece[0] == "{" and (depth := depth + 1) == 1:
            start = piece.start()
        elif piece[0] == "}" and (depth := depth - 1) == 0:
            yield Record(line, found := text[start : piece.end()])
            line += found.count("\n")


def _starts_another(line: str, pending: list[Line]) -> bool:
    """Does a new object start here? If so the open one is damaged, and must not swallow the rest of the file."""
    nested = pending[0][1].strip() == "{" and pending[-1][1].rstrip().endswith(("[", "},", ":"))
    return line.startswith("{") and not nested
