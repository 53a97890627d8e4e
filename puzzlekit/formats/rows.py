"""Cut one line of a board into tokens, whatever separates them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzlekit.errors import InputError
from puzzlekit.formats.legend import Legend


class Row(NamedTuple):
    """A line cut into tokens. A string stands for its characters, and an empty token for an empty field."""

    line: int
    text: str
    tokens: Sequence[str]
    grouped: bool = False
    """Only spaces and bars part the tokens, so each may be a group of packed cells, as in `53. .7. ...`."""

    def readings(self) -> list[Sequence[str]]:
        return [self.tokens, "".join(self.tokens)] if self.grouped else [self.tokens]

    def cells(self, legend: Legend[Any]) -> Sequence[str] | None:
        """The first reading in which every token is a cell."""
        return next(filter(legend._knows_all, self.readings()), None)


def cut(line: int, text: str, legend: Legend[Any]) -> Row:
    bare = text.strip(" ")
    if len(bare) > 2 and bare[0] == bare[-1] == "*" and not legend._keeps("*"):
        bare = bare[1:-1].strip(" ")
    if legend._knows_all(bare):
        return Row(line, text, bare)
    if len(bare) % 2 and (gap := bare[1:2]) in " ,;\t" and not legend._keeps(gap):
        cells = bare[::2]
        if bare.count(gap) == len(cells) - 1 and gap not in cells and legend._knows_all(cells):
            return Row(line, text, cells)
    for delimiter in "\t;,":
        if delimiter in bare and not legend._keeps(delimiter):
            fields = _fields(line, bare, delimiter)
            filled = [field for field in fields if field]
            if all(" " not in field for field in filled) and (len(filled) != 1 or legend._knows(filled[0])):
                return Row(line, text, fields)
            bare = " ".join(filled)  # a whole row in one field, or groups of cells with a delimiter between them
            break
    if len(bare) > 2 and bare[0] == bare[-1] == '"':
        bare = bare[1:-1]
    if "|" in bare and not legend._keeps("|"):
        if (boxes := _boxes(bare)) and legend._knows_all([box for box in boxes if box]):
            return Row(line, text, boxes, grouped="" not in boxes)
        bare = bare.replace("|", " ")
    tokens = bare.split()
    if len(tokens) == 1 and (legend._knows_all(tokens[0]) or not legend._knows(tokens[0])):
        return Row(line, text, tokens[0])
    return Row(line, text, tokens, grouped=True)


def _fields(line: int, text: str, delimiter: str) -> list[str]:
    if '"' not in text:
        return [field.strip() for field in text.split(delimiter)]
    import csv

    try:
        return [field.strip() for field in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"this is not a row of CSV: {error}", line) from None


def _boxes(text: str) -> list[str]:
    """The fields of a row with a bar between every two cells. Among padded fields, || is one thick bar."""
    if " |" in text:
        text = re.sub(r"\|+", "|", text)
    if text[0] == text[-1] == "|":
        text = text[1:-1]
    return [field.strip() for field in text.split("|")]
