"""Stream a file of any length as one record for each puzzle."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import chain, groupby
from typing import NamedTuple, cast

from puzzlekit import limits
from puzzlekit.cleaning.characters import plain, without_typesetting
from puzzlekit.cleaning.lines import clean_line, is_comment, is_title, setting, skip_title
from puzzlekit.cleaning.notes import Reading
from puzzlekit.errors import InputError
from puzzlekit.formats.addresses import addresses_in

Line = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_HEADING = r'(?:"?[A-Za-z_ ]{2,30}+"?[,;\t]){1,30}"?[A-Za-z_ ]{2,30}"?'
_FILLER = re.compile(rf"[\s,;]*|\s*(?:#+|#\s*[0-9]+|-+|=+|[\[\]]|//.*)\s*|{_HEADING}")
_METADATA = re.compile(r'[a-z]+ +".*"\s*')  # as in `copyright "from https://example.org/p?id=3"`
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
            _skip(words)
            yield record
    if not found:
        yield from list(split(iter(words))) or [Record.of(words or [(1, "")])]
    else:
        _skip(words)


def _skip(words: deque[Line]) -> None:
    while words:
        skip_title(words.popleft()[1])


def _typed(run: Iterator[Line], split: Split, words: deque[Line]) -> Iterable[Record]:
    """Split a run of lines, unless all of them are titles, a table's heading, comments or empty."""
    for line in run:
        words.append(line)
        text = line[1]
        if not (_FILLER.fullmatch(text) or _METADATA.fullmatch(text) or is_comment(text) or is_title(text)):
            opening = [words.popleft() for _ in range(len(words))]
            return _bounded(chain(opening, run), opening[0][0], split)
    # With no typed puzzle for them to describe, lines of metadata may give the puzzle by its link.
    return [Record(number, link) for number, text in words if _METADATA.fullmatch(text) for link in addresses_in(text)]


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
        may_link = (":" in line or "#" in line or "?" in line) and not (in_json or _METADATA.fullmatch(line))
        addresses = addresses_in(line) if may_link else ()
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
            beside = reduce(lambda rest, address: rest.replace(address, ""), addresses, plain(line))
            clean_line(beside, lambda _: False)  # only to note the words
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
