"""Boards written as lists: JSON, Python, MATLAB, or as NumPy prints them."""

import re

from puzzlekit.cleaning.characters import quoted
from puzzlekit.cleaning.lines import without_comment
from puzzlekit.errors import InputError
from puzzlekit.formats.rows import Row

OPENING = re.compile(r"[ \t]*(?:\w+ *= *)?(?:(?:np\.|numpy\.)?array\()?(?=\[)(?!\[[A-Za-z ]+\]\s*$)")
"""What may stand before the first bracket. A heading such as [Puzzle] is not a list."""

_PIECE = re.compile(r"""[\[\]\n]|"[^"\n]*"|'[^'\n]*'|[^\s\[\],]+""")
_CLOSING = re.compile(r"[\s,;]*+(?:dtype=[\w.'<]+)?\)?\s*")
_WORDS = {"null": "", "none": "", "nan": "", "true": "1", "false": "0"}


def listed_rows(text: str, line: int) -> list[Row]:
    """The rows of a list that opens the text, which starts on the given line."""
    text = "\n".join(without_comment(each, worded=True) for each in text.split("\n"))
    if text.count("[") == 1 and ";" in (inside := text.partition("]")[0]):  # as MATLAB and Julia write a matrix
        text = f"[{inside.replace(';', '],[')}]{text[len(inside) :]}"
    end = text.rfind("]") + 1
    rows: list[Row] = []
    lists: list[tuple[int, list[str]]] = []  # those still open: the line of each, and its items so far
    for piece in _PIECE.findall(text, 0, end):
        if piece == "\n":
            line += 1
        elif piece == "[":
            if len(lists) == 2 or (lists and lists[0][1]):
                raise InputError("a board is a list of rows, and a row is a list of cells", line)
            lists.append((line, []))
            before = len(rows)
        elif not lists or (len(lists) == 1 and piece != "]" and len(rows) > before):
            raise InputError(f"{quoted(piece)} stands outside the rows of the list", line)
        elif piece != "]":
            lists[-1][1].append(piece)
        else:
            start, items = lists.pop()
            if not lists and len(rows) > before:
                end = 0 if text[:end].count("[") != len(rows) + 1 else end
            elif not lists and all(item[0] in "\"'" and len(item) > 3 for item in items):
                rows += [Row(start, item, item[1:-1].replace(" ", "")) for item in items]
            else:
                rows.append(Row(start, "", [_WORDS.get(item.lower(), item.strip("\"' ")) for item in items]))
    if lists or not _CLOSING.fullmatch(text, end):
        raise InputError("the list must end with its closing bracket, and hold one board", line)
    return rows
