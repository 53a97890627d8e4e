"""Stream a file of any length as one record for each puzzle."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple, cast

from puzzlekit.formats.addresses import is_game_id, is_link
from puzzlekit.formats.text import is_comment, is_title, plain, setting

Line = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_FILLER = re.compile(r"[\s,;]*|\s*(?:#+|#\s*[0-9]+|-+|=+|```\w*|//.*)\s*")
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
    words: deque[Line] = deque(maxlen=_PREAMBLE)
    found = False
    for whole, run in groupby(_self_contained(lines), key=lambda item: isinstance(item, Record)):
        for record in cast(Iterator[Record], run) if whole else _typed(run, split, words):
            found = True
            yield record
    if not found:
        yield from list(split(iter(words))) or [Record.of(words or [(1, "")])]


def _typed(run: Iterator[Line], split: Split, words: deque[Line]) -> Iterable[Record]:
    """Split a run of lines, unless all of them are titles, comments or empty."""
    words.clear()
    for line in run:
        words.append(line)
        if not (_FILLER.fullmatch(line[1]) or is_comment(line[1]) or is_title(line[1])):
            return split(chain(list(words), run))
    return ()


def _self_contained(lines: Iterable[str]) -> Iterator[Line]:
    """Pass lines on, but turn those of a JSON object, a link or a game ID into a Record."""
    pending: list[Line] = []  # the lines of a JSON object that is still open
    depth = 0
    in_section = False  # a section's own lines may look like game IDs, as 1:2,3 does
    for number, raw in enumerate(lines, 1):
        line = raw.rstrip("\r\n").lstrip("\ufeff")
        address = _address(line) if ":" in line or "#" in line or "?" in line else None
        if pending and (address or _starts_another(line, pending)):
            yield Record.of(pending)
            pending, depth = [], 0
        if pending or line.lstrip().startswith("{"):
            pending.append((number, line))
            bare = _JSON_STRING.sub("", line)
            depth += bare.count("{") - bare.count("}")
            if depth <= 0:
                yield Record.of(pending)
                pending, depth = [], 0
        elif address and not (in_section and re.match("[0-9]+:", address)):
            yield Record(number, address)
        else:
            if not line or ":" in line:
                in_section = bool(line) and (in_section or (line.rstrip().endswith(":") and bool(setting(line))))
            yield number, line
    if pending:
        yield Record.of(pending)


def _address(line: str) -> str | None:
    """The link or game ID that opens a line, if no more than a remark follows it."""
    first, *rest = plain(line).split(maxsplit=1) or [""]
    remark = not rest or rest[0].startswith("#") or is_title(rest[0])
    return first if remark and (is_link(first) or is_game_id(first)) else None


def _starts_another(line: str, pending: list[Line]) -> bool:
    """Does a new object start here? If so the open one is damaged, and must not swallow the rest of the file."""
    nested = pending[0][1].strip() == "{" and pending[-1][1].rstrip().endswith(("[", "},", ":"))
    return line.startswith("{") and not nested
