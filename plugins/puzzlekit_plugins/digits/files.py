"""Tell apart the lines of a file: equations, column layouts, settings, and the words round them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from puzzlekit.formats import plain_text
from puzzlekit_plugins.digits.rows import Line, is_low_rule, is_rule
from puzzlekit_plugins.digits.settings import SETTING, name_of
from puzzlekit_plugins.digits.spelling import CROSSES, respelled

if TYPE_CHECKING:
    from puzzlekit.formats import Record

_LABEL = re.compile(r"\s*(?:[0-9]{1,4}[.)]|\([0-9]{1,4}\))\s+(?=[\w(?□])")
_SIGNED = re.compile(rf"\s*(?:[-+×÷=]|[{CROSSES}]\s)")
_TWO_WORDS = re.compile(rf"[^\W\d_]{{2}}[.,:!]?[ ,;\t]+(?![{CROSSES}]\s)[\w(]")
_LIKE_A_SETTING = re.compile(
    r"\s*(?:digit|bas|radix|repeat|leading|zero|mod)[\w-]*\s*[:\s]\s*(?:[0-9]|yes|no|zero)", re.I
)


def bare(line: str) -> str:
    """A line without its comment, its number in a list, or a spreadsheet's quotes. What is left keeps its place."""
    line = re.split("#|^ *//|^```", plain_text(line), maxsplit=1)[0].rstrip(" \t\r\n,;")
    if re.fullmatch(r'\s*["“].*["”]', line):
        line = re.sub('["“”]', " ", line)
    if "=" in line and (label := _LABEL.match(line)):
        line = " " * label.end() + line[label.end() :]
    return "" if _is_title(line) else line.rstrip()


def is_equation(line: str) -> bool:
    return "=" in respelled(SETTING.sub("", line)).strip("= \t") and not is_rule(line)


def split(lines: Iterable[Line]) -> Iterator[Record]:
    """A record for each puzzle. A setting on a line of its own holds for all the puzzles after it."""
    from puzzlekit.formats import Record

    standing: dict[str, str] = {}
    unused: list[Line] = []
    held: list[Line] = []  # the first puzzle waits, since settings may follow a puzzle that is alone
    count = 0
    for group in _groups((number, bare(text)) for number, text in lines):
        if not SETTING.sub("", group[0][1]).strip():
            standing |= {name_of(each): each[0].lstrip("; ") for each in SETTING.finditer(group[0][1])}
            unused += group
            continue
        own = {name_of(each) for _, text in group for each in SETTING.finditer(text)}
        group[-1] = group[-1][0], "; ".join([group[-1][1], *(standing[name] for name in standing if name not in own)])
        count, unused = count + 1, []
        if count == 1:
            held = group
            continue
        yield from (Record.of(_with_gaps(each)) for each in (held, group) if each)
        held = []
    if held or unused:
        yield Record.of(_with_gaps(held + unused))


def _groups(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each equation and each setting by itself, and the rows of a layout together."""
    rows: list[Line] = []
    for number, text in lines:
        if not text:
            continue
        alone = is_equation(text) or not SETTING.sub("", text).strip()
        if rows and (alone or (number > rows[-1][0] + 1 and not _goes_on(rows, text))):
            yield from _layout_or_strays(rows)
            rows = []
        if alone:
            yield [(number, text)]
        elif rows or not is_rule(text):
            rows.append((number, text))
    yield from _layout_or_strays(rows)


def _goes_on(rows: list[Line], text: str) -> bool:
    """Does a layout go on after an empty line? It does from a rule that lacks its result, or to a rule or a sign."""
    closed = len(rows) > 3 and is_rule(rows[-3][1])
    return (is_rule(rows[-1][1]) and not closed) or _SIGNED.match(respelled(text)) is not None


def _layout_or_strays(rows: list[Line]) -> Iterator[list[Line]]:
    numbers = [row for row in rows if not is_rule(row[1])]
    if len(numbers) > 1 and any(is_rule(text) or is_low_rule(text) or text.lstrip()[0] == "=" for _, text in rows):
        yield rows
    elif len(numbers) > 1 and any(_SIGNED.match(respelled(text)) for _, text in numbers[1:]):
        yield rows  # a layout without its rule is one fault, not one for each row
    else:
        yield from ([row] for row in numbers if not (row[1].strip().isalpha() and row[1].istitle()))


def _is_title(line: str) -> bool:
    """Is it prose? A line with a plus, a blank or an = between its words is a puzzle, even if a damaged one."""
    words = line.strip("=-* \t")
    if re.search("[=+*×÷^□]", words) or SETTING.search(line) or _LIKE_A_SETTING.match(line):
        return False
    return not words.isupper() and _TWO_WORDS.search(words) is not None


def _with_gaps(lines: list[Line]) -> list[Line]:
    texts = dict(lines)
    return [(number, texts.get(number, "")) for number in range(lines[0][0], lines[-1][0] + 1)]
