"""The text form of marks. Each is a line such as `cage: r1c1 r1c2 = 7`: its rule, its cells, and then its numbers."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from puzzlekit import Cell, InputError, formats
from puzzlekit_plugins.numbers.sudoku.marks import Mark, keyed
from puzzlekit_plugins.numbers.sudoku.variants import catalogue
from puzzlekit_plugins.numbers.sudoku.variants.drawings import Drawing, Words
from puzzlekit_plugins.numbers.sudoku.variants.line import Line
from puzzlekit_plugins.numbers.sudoku.variants.places import InCell, Outside, Switch
from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule

_CELL = re.compile(r"r([0-9]{1,3})c([0-9]{1,3})", re.IGNORECASE)
_CELLS_FIRST = re.compile(rf"[\s,;\"'(\[*•-]*{_CELL.pattern}(?![^\Wr])", re.IGNORECASE)
_RANGE = re.compile(rf"{_CELL.pattern} *(?:-|–|\.\.+) *(?={_CELL.pattern})", re.IGNORECASE)
_BETWEEN_CELLS = re.compile(r"(?:[-–]>|[\s,;\"'()\[\]*•–→.-])*")
_PARTING = re.compile(r"[,()\[\]]")
_NAME_THEN_CELL = re.compile(rf"\s*([a-z][a-z -]{{0,30}}?) +(?={_CELL.pattern})", re.IGNORECASE)
_YES = re.compile(r"(?i)[\s,;\"]*(?:yes|true|on)[\s,;\"]*")
_COMMENT = re.compile(r"(?:^|[\s,;])(?:#|//).*")
_NEXT_PART = re.compile(r";(?=\s*[A-Za-z][\w +-]{0,30}:)")
_LIKE_AN_ADDRESS = re.compile(r":(?=//|[\w,./]{12})|(?<=[0-9]x[0-9]):|\?(?=\w)")
"""What would make a file's reader take part of a sentence for a link or a game ID."""


class BadMark(InputError):
    """A fault in the mark at `position` among those given. Whoever read them knows its line."""

    def __init__(self, reason: str, position: int = 0) -> None:
        super().__init__(reason)
        self.position = position


def is_mark(line: str, after_mark: bool) -> bool:
    """Whether a line of a file starts with a mark, or goes on with a list of them."""
    line = formats.plain_text(line)
    return bool(_rule_of(line)) or (after_mark and bool(_CELLS_FIRST.match(line)))


def separated(text: str) -> tuple[list[tuple[int, Mark]], str]:
    """The marks with their lines, and the rest of the text, which keeps its line numbers."""
    marks: list[tuple[int, Mark]] = []
    rest: list[str] = []
    rule: type[Rule] | None = None
    for number, typed in enumerate(re.split("\r\n|[\r\n]", text.removeprefix("\ufeff")), 1):
        kept = []
        try:
            for piece in _pieces(typed):
                plain = formats.plain_text(piece)
                if name := _rule_of(plain):
                    rule = catalogue.rule_named(name)
                    value = re.split("[:：]", piece, maxsplit=1)[1].removeprefix("**")
                    marks += [(number, mark) for mark in _read(rule, value)]
                elif rule and _CELLS_FIRST.match(plain):
                    marks += [(number, mark) for mark in _read(rule, plain)]
                elif _CELLS_FIRST.match(plain) and _has_only_cells(plain):
                    raise InputError("these cells belong to no rule; start the line with one, as in thermo: r1c1 r1c2")
                elif (bare := _NAME_THEN_CELL.match(plain)) and catalogue.find(bare[1]):
                    raise InputError(f"put a colon after the name of a rule, as in {bare[1]}: r1c1 r1c2")
                else:
                    kept.append(piece)
                    rule = rule if not _COMMENT.sub("", plain).strip(" \t,;") else None
        except InputError as error:
            raise InputError(error.reason, number) from None
        rest.append(";".join(kept))
    return marks, "\n".join(rest)


def _pieces(line: str) -> Iterator[str]:
    """Parts may share a line, with ; between them. Words and drawings run to its end, as they may hold anything."""
    while (cut := _NEXT_PART.search(line)) and not line.lstrip().startswith(("#", "//")):
        name = _rule_of(formats.plain_text(line))
        if name and (rule := catalogue.find(name)) and not rule.is_binding:
            break
        yield line[: cut.start()]
        line = line[cut.end() :]
    yield line


def _rule_of(line: str) -> str | None:
    """The name before the colon if it is a rule's, or if what follows shows that it is meant as one."""
    if not (start := keyed(line)):
        return None
    name, value = start[1].strip(), _COMMENT.sub("", line[start.end() :])
    is_meant = _has_only_cells(value) or (_YES.fullmatch(value) and _is_new(name))
    return name if catalogue.find(name) or is_meant else None


def _has_only_cells(value: str) -> bool:
    return bool(_CELL.search(value)) and not _BETWEEN_CELLS.sub("", _CELL.sub("", value.partition("=")[0]))


def _is_new(name: str) -> bool:
    """A misspelt `diagonal` is left to the reader of the classic parts, which suggests the right word."""
    from difflib import get_close_matches

    return not get_close_matches(name.lower(), ["diagonal"], cutoff=0.75)


def _read(rule: type[Rule], value: str) -> list[Mark]:
    if issubclass(rule, Drawing):
        return [Mark(rule.name, text=value.strip().rstrip(",;\t"))]
    if issubclass(rule, Words):
        return [Mark(rule.name, text=_unquoted(value.strip()))]
    value = _COMMENT.sub("", formats.plain_text(value)).strip(' \t,;"')
    if issubclass(rule, Switch):
        return [Mark(rule.name)] if formats.read_switch(value) else []
    # A spreadsheet may put ; between the cells of one mark, so it parts marks only where cells meet in another way too.
    several = ";" in value and (re.search(r"[0-9][ ,→>-]*[Rr]", value) or value.count("=") > 1)
    return [_mark(rule, each) for each in (value.split(";") if several else [value]) if each.strip()]


def _mark(rule: type[Rule], value: str) -> Mark:
    places, _, numbers = value.partition("=")
    if stray := re.search(r"[^\s,;]+", _BETWEEN_CELLS.sub("", " ".join(_CELL.split(places)[::3]))):
        fix = "put = before a number" if stray[0].isdecimal() else "write r2c3 for row 2, column 3"
        word = next(word for word in re.split(r"[\s,;]+", places) if _BETWEEN_CELLS.sub("", _CELL.sub("", word)))
        raise InputError(f"{word[:30]!r} is not a cell; {fix}")
    between = _CELL.split(places)[3:-1:3]
    if not issubclass(rule, InCell) and len({tuple(_PARTING.findall(gap)) for gap in between}) > 1:
        raise InputError("is this one mark or several? Put ; between two marks, or part all the cells of one alike")
    for found in _RANGE.finditer(places):
        row, col, to_row, to_col = map(int, found.groups())
        down, across = abs(row - to_row), abs(col - to_col)
        if (max(down, across) if issubclass(rule, Line | Outside) else down + across) > 1:  # or r1c1-r2c2 is a block
            raise InputError(f"write each cell from r{row}c{col} to r{to_row}c{to_col}, since ranges are not read")
    cells = tuple(Cell(int(row) - 1, int(col) - 1) for row, col in _CELL.findall(places))
    return Mark(rule.name, cells, () if numbers.strip() == "?" else formats.read_numbers(numbers))


def _unquoted(value: str) -> str:
    try:
        return str(json.loads(value.rstrip(",;\t"))) if value.startswith('"') else value
    except ValueError:
        return value


def write(marks: Iterable[Mark]) -> str:
    return "\n".join(f"{name}: {value}" for name, values in values_by_rule(marks).items() for value in values)


def values_by_rule(marks: Iterable[Mark]) -> dict[str, list[str]]:
    """What follows the colon on each line. Marks of one cell and no number share a line."""
    values: dict[str, list[str]] = {}
    for name, run in groupby(marks, lambda mark: mark.rule):
        rule, own = catalogue.rule_named(name), list(run)
        values[name] = [_value(rule, mark) for mark in own]
        if issubclass(rule, InCell) and not any(mark.numbers for mark in own):
            values[name] = [" ".join(values[name])]
    return values


def _value(rule: type[Rule], mark: Mark) -> str:
    if issubclass(rule, Words):
        spelt = mark.text if issubclass(rule, Drawing) else json.dumps(mark.text, ensure_ascii=False)
        spelt = _LIKE_AN_ADDRESS.sub(lambda found: f"\\u{ord(found[0]):04x}", spelt)
        return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in spelt)
    words = [*map(str, mark.cells), *["="] * bool(mark.numbers), *map(str, mark.numbers)]
    return " ".join(words) or "yes"
