"""The title, the author and the level that stand with a puzzle in its file."""

import html
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzlekit.cleaning.lines import has_word, is_aside, is_comment, is_title
from puzzlekit.publishing.packs import PACK_HEADING
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.render.characters import harmless

LONGEST = 200

_KEYS = {"title": "title", "name": "title", "author": "author", "by": "author", "setter": "author"}
_KEYS |= {"level": "level", "difficulty": "level"}
_KEYED = re.compile(rf'(?i)[#/\s]*({"|".join(_KEYS)})(?:\s*:\s*(.+)|\s+"(.*)"\s*)')
_LETTERED = {"#D": "title", "#A": "author", "#L": "level"}
"""The headers of `.sdk` files."""
_OWN_HEADING = re.compile(r"# Puzzle from line \d+.*")
_LIST_MARK = re.compile(r"^\s*(?:\d{1,4}[.)]|[-*•])\s+")
_WRAPPING = re.compile(r"\]\(\s*\)|<\s*>|^\s*\[|\"|(?<!\S)(?:#+|//)(?!\S)")


class Credits(NamedTuple):
    title: str = ""
    author: str = ""
    level: str = ""


def credits_of(puzzle: Puzzle, text: str, before: Sequence[str] = (), line: str = "") -> Credits:
    """`text` is the puzzle's own. `before` has the lines since the last puzzle, and it starts on `line`."""
    found = _stated({name: getattr(puzzle, name, None) for name in ("title", "author")})
    if text.lstrip().startswith("{"):
        with suppress(ValueError):
            found |= _stated(json.loads(text))
        lines = list(before)
    else:
        lines = [*before, *text.splitlines()]
    for each in lines:
        found = _keyed(each) | found
    is_link = "\n" not in text.strip() and text.strip() in line and "/" in text and not line.lstrip().startswith("{")
    plain = _words(line.replace(text.strip(), "")) if is_link else ""
    found = {"title": plain or _heading(before, text.splitlines())} | found
    return Credits(**{key: " ".join(harmless(value).split())[:LONGEST] for key, value in found.items()})


def _stated(record: Mapping[str, object]) -> dict[str, str]:
    return {key: value for name, key in _KEYS.items() if isinstance(value := record.get(name), str) and value}


def _keyed(line: str) -> dict[str, str]:
    if heading := PACK_HEADING.match(line):
        return {"level": heading[1]}
    if keyed := _KEYED.fullmatch(line):
        return {_KEYS[keyed[1].lower()]: keyed[2] or html.unescape(keyed[3])}  # `.non` quotes, and escapes
    if (key := _LETTERED.get(line[:2])) and re.match(r" ?[A-Z]", line[2:]) and has_word(line[2:]):
        return {key: line[2:]}
    return {}


def _heading(before: Sequence[str], own: Sequence[str]) -> str:
    """The last line of words above the board, unless an empty line parts it from a puzzle that it is not part of."""
    start = max((at + 1 for at, line in enumerate(before) if not line.strip()), default=0)
    heading = ""
    for line in (*before[start:], *own):
        if _keyed(line) or is_aside(line) or _OWN_HEADING.fullmatch(line) or re.match(r'#[A-Z](?![a-z])|\w+ +"', line):
            continue
        if is_comment(line) or is_title(line) or (line in before and has_word(line)):
            heading = _words(line.lstrip("#/ "))
        elif line.strip():
            break
    return heading


def _words(line: str) -> str:
    """Without what a list, a table or Markdown puts round them."""
    words = _WRAPPING.sub("", _LIST_MARK.sub("", line)).strip(" \t,;:|-–")
    return words if has_word(words) else ""
