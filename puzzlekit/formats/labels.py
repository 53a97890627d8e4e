"""Tell the names of a board's rows and columns from its cells."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from puzzlekit.cleaning.lines import skip_title
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.rows import Row, cut

_MARKDOWN_RULE = re.compile(r" *\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)? *")
_LISTED = re.compile(r" *([0-9]{1,3})[.:] +(\S.*)")


def without_table_heading(found: list[Row], frames: list[Row], legend: Legend[Any]) -> list[Row]:
    """Drop the rule of a Markdown table, and the heading above it unless that is the board's first row."""
    first = next((row for row in found if "|" in row.text), None)
    if not first or not frames or frames[0].line != first.line + 1 or not _MARKDOWN_RULE.fullmatch(frames[0].text):
        return found
    names = [name.strip() for name in first.text.strip().removeprefix("|").removesuffix("|").split("|")]
    if frames[0].text.strip(" |").count("|") + 1 != len(names) or len(first.cells(legend) or names) != len(names):
        return found
    if "--" in frames[0].text or ":" in frames[0].text or " " not in frames[0].text:
        del frames[0]
    if _counts(names) and names[0].isdigit():
        raise InputError("this heading may be column numbers or the first row; leave the heading empty", first.line)
    if _counts(names) or not any(name and legend._knows(name) for name in names):
        skip_title("" if _counts(names) else first.text)
        return [row for row in found if row is not first]
    return found


def without_labels(rows: list[Row], legend: Legend[Any], shape: Shape | None, square: bool) -> list[Row]:
    """Drop the numbers of a numbered list, and the labels that pandas or a person puts above and beside a board."""
    if len(rows) < 3 or (shape and (len(rows), len(rows[0].tokens)) == shape):
        return rows
    if _LISTED.fullmatch(rows[0].text):
        items = [item for row in rows if (item := _LISTED.fullmatch(row.text))]
        paired = all(len(token) == 2 for row in rows for token in row.text.split())  # as in `1. .4` and `1. 0.`
        if len(items) == len(rows) and _counts([item[1] for item in items]) and not paired:
            return [cut(row.line, item[2], legend) for row, item in zip(rows, items, strict=True)]
    top, *rest = rows
    if isinstance(top.tokens, str) and not any(mark in top.text.strip() for mark in " ,;\t"):
        return rows
    names = top.tokens[1:] if top.tokens and not top.tokens[0] else top.tokens
    if not _counts(names):
        return rows
    if all(len(row.tokens) == len(names) + 1 for row in rest) and _counts([row.tokens[0] for row in rest]):
        return [row._replace(tokens=row.tokens[1:]) for row in rest]
    if top.tokens[0] == "0" and 3 < len(names) != len(rows) and any(mark in top.text for mark in ",;\t"):
        if not (shape or square):
            raise InputError("this may be column numbers or a row; delete it, or put only spaces in it", top.line)
        if (len(rest), len(names)) == (shape or (len(names),) * 2):
            return rest
    return rows


def _counts(names: Sequence[str]) -> bool:
    """Do at least three names run 0, 1, 2 or 1, 2, 3 or A, B, C?"""
    orders = ([str(at + start) for at in range(len(names))] for start in (0, 1))
    return len(names) > 2 and [name.upper() for name in names] in (*orders, [*ascii_uppercase[: len(names)]])
