"""Split a file into its digit puzzles, each of which is a line of equations or a layout in columns."""

import re
from collections.abc import Iterable, Iterator

from puzzlekit.formats import Record, clean_line
from puzzlekit_plugins.arithmetic.digits.characters import SHAPES, TIMES_LETTERS, normalised
from puzzlekit_plugins.arithmetic.digits.division_rows import is_head
from puzzlekit_plugins.arithmetic.digits.layout_rows import Line, is_rule, is_underscore_rule
from puzzlekit_plugins.arithmetic.digits.line_cleaning import cleaned, is_like_a_setting
from puzzlekit_plugins.arithmetic.digits.settings import SETTING, name_of

_SIGNED = re.compile(rf"\s*(?:[-+×÷=]|[{TIMES_LETTERS}]\s)")
_OPERATION = re.compile(rf"[\w□){SHAPES}]\s*+[-+×÷=]\s*+[\w□({SHAPES}]")
_DAMAGED = re.compile(rf"[-+×÷=□{SHAPES}]")


def puzzle_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """Cleaned lines, where a long equation that was broken at a sign is whole again on its first line."""
    held: list[Line] = []
    has_equals = False
    for number, line in lines:
        text = cleaned(line)
        if held and (not _continues(held[-1][1], text) or (has_equals and "=" in text)):
            yield from _as_one(held)
            held, has_equals = [], False
        if held or _OPERATION.search(normalised(text)):
            held.append((number, text))
            has_equals |= "=" in text
        else:
            yield number, text
        if has_equals and not _is_unfinished(text):
            yield from _as_one(held)
            held, has_equals = [], False
    yield from _as_one(held)


def is_equation(line: str) -> bool:
    return "=" in normalised(SETTING.sub("", line)).strip("= \t") and not is_rule(line)


def split(lines: Iterable[Line]) -> Iterator[Record]:
    """A record for each puzzle. A setting on a line of its own holds for all the puzzles after it."""
    standing: dict[str, str] = {}
    unused: list[Line] = []
    held: list[Line] = []  # the first puzzle waits, since settings may follow a puzzle that is alone
    count = 0
    for group in _groups(puzzle_lines(lines)):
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


def _continues(above: str, text: str) -> bool:
    if not text or is_rule(text) or SETTING.search(above) or SETTING.match(text):
        return False
    return _is_unfinished(above) or text.lstrip()[0] in "+="


def _is_unfinished(text: str) -> bool:
    return normalised(text[-1]) in "+-×÷="


def _as_one(lines: list[Line]) -> Iterator[Line]:
    for at, (number, _) in enumerate(lines):
        yield number, "" if at else " ".join(text for _, text in lines)


def _groups(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each equation and each setting by itself, and the rows of a layout together."""
    rows: list[Line] = []
    for number, text in lines:
        if not text:
            continue
        alone = is_equation(text) or not SETTING.sub("", text).strip()
        if rows and (alone or (number > rows[-1][0] + 1 and not _goes_on(rows, number, text))):
            yield from _layout_or_strays(rows)
            rows = []
        if alone:
            yield [(number, text)]
        elif rows or not is_rule(text):
            rows.append((number, text))
    yield from _layout_or_strays(rows)


def _goes_on(rows: list[Line], number: int, text: str) -> bool:
    """Does a layout go on after an empty line? It does from a rule that lacks its result, or to a rule or a sign."""
    if any(is_head(each) for _, each in rows):  # a long division goes on only if all its lines are spaced out
        return len(rows) > 1 and number - rows[-1][0] == rows[1][0] - rows[0][0]
    closed = len(rows) > 3 and is_rule(rows[-3][1])
    return (is_rule(rows[-1][1]) and not closed) or _SIGNED.match(normalised(text)) is not None


def _layout_or_strays(rows: list[Line]) -> Iterator[list[Line]]:
    numbers = [row for row in rows if not is_rule(row[1])]
    if any(is_head(text) for _, text in rows[1:]) or (
        len(numbers) > 1
        and any(is_rule(text) or is_underscore_rule(text) or text.lstrip()[0] == "=" for _, text in rows)
    ):
        yield rows
    elif len(numbers) > 1 and any(_SIGNED.match(normalised(text)) for _, text in numbers[1:]):
        yield rows  # a layout without its rule is one fault, not one for each row
    else:
        yield from ([row] for row in numbers if _is_damaged(row[1]) or clean_line(row[1], lambda _: False))


def _is_damaged(line: str) -> bool:
    """Is a line that stands alone, with no = in it, more like a piece of a puzzle than a title?"""
    return line.isupper() or is_like_a_setting(line) or bool(_DAMAGED.search(normalised(line.replace(":", " "))))


def _with_gaps(lines: list[Line]) -> list[Line]:
    texts = dict(lines)
    return [(number, texts.get(number, "")) for number in range(lines[0][0], lines[-1][0] + 1)]
