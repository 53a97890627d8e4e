"""The text of a puzzle, put together from its fields: its settings, then its main board, then a section for each other.

The fields in cells share the main board, inside the margin if there is one. Without any, the main board is the first
field that shows the size, such as the rooms. Without that too, a line `size: 5x7` gives the rows and columns.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from puzzlekit.cleaning.lines import key_of_data
from puzzlekit.errors import InputError, nearest
from puzzlekit.fields import Margins, Setting
from puzzlekit.fields.base import Field, Values
from puzzlekit.fields.cells import InCells
from puzzlekit.fields.shared_board import SharedBoard
from puzzlekit.formats import clean_line, plain_text, read_lines, read_parts, write_parts
from puzzlekit.formats.board import Shape


class TextForm:
    def __init__(self, fields: Sequence[Field[Any]], square: bool, largest: int, has_board: bool = True) -> None:
        self._square, self._largest = square, largest
        self._settings = [field for field in fields if isinstance(field, Setting)]
        self._in_cells = [field for field in fields if has_board and isinstance(field, InCells) and not field._apart]
        self._margins = next((field for field in fields if has_board and isinstance(field, Margins)), None)
        shared = [*self._settings, *self._in_cells, self._margins]
        self._sections = [field for field in fields if field not in shared]
        self._shares = bool(self._in_cells or self._margins)
        showing = (field for field in self._sections if field._shows_shape and has_board and not self._shares)
        self._main = next(showing, None)
        self._states_size = has_board and not (self._shares or self._main)
        self.rivals = [field for field in self._in_cells if field._on is None]
        """The fields that cannot have a clue in the same cell, since there is room for only one token."""

    @cached_property
    def _board(self) -> SharedBoard:
        return SharedBoard(self._in_cells, self._largest, self._margins)

    def read(self, text: str, shape: Shape | None = None) -> tuple[Shape, dict[str, Any]]:
        """The shape and the values. A form with no board of its own is told the shape."""
        sections = [name for field in self._sections for name in field._parts()]
        settings = [field._name for field in self._settings] + ["size"] * self._states_size
        self._check_names(text, sections + settings)
        parts = read_parts(text, sections=sections, settings=settings)
        for field in self._sections:
            if field._is_needed and field is not self._main and field._name not in parts:
                raise InputError(f"the part {field._name} is missing; start it with the line `{field._name}:`")
        values = {field._name: field._parse(parts[field._name]) for field in self._settings if field._name in parts}
        if self._states_size:
            shape = _read_size(parts["size"])
        if self._main and self._main._name not in parts:
            parts[self._main._name] = parts["board"]
        elif self._shares and (not self._sized_elsewhere(parts) or self._first_row(parts["board"])):
            shape, shared = self._board.read(parts["board"], None, self._square)
            values |= shared
        elif line := self._first_row(parts["board"]):
            raise InputError("this puzzle has no numbers in its cells, so this row belongs to no part of it", line)
        for field in sorted(self._sections, key=lambda field: not field._shows_shape):
            if any(name in parts for name in field._parts()):
                shape, values[field._name] = field._read(parts, shape, self._square, self._largest)
        assert shape
        return shape, values

    def write(self, values: Values, shape: Shape) -> str:
        parts: dict[str, object] = {}
        for setting in self._settings:
            parts |= setting._write(values, shape)
        head = [write_parts({name: value}) for name, value in parts.items()]
        parts = {}
        if self._states_size:
            head.append(f"size: {shape[0]}x{shape[1]}")
        elif self._shares:
            parts["board"] = self._board.write(values, shape)
        elif self._main:
            board, *more = self._main._write(values, shape).items()
            parts |= [("board", board[1]), *more]
        for field in self._sections:
            if field is not self._main and (values[field._name] or field._default):
                parts |= field._write(values, shape)
        return "\n".join(filter(None, [*head, write_parts(parts)]))

    def board_alone(self, text: str, shape: Shape) -> str:
        """The main board without its margin and the sections after it, whatever stands in its cells."""
        if self._shares and (sections := "|".join(name for field in self._sections for name in field._parts())):
            text = re.split(rf"(?im)(?:^|;) *(?:{sections}):", text)[0]
        return self._board.inside_margin(text, shape) if self._margins else text

    def separated(self, text: str) -> tuple[str, str]:
        """The parts of a text that are this form's, and the rest. Both keep their line numbers."""
        sections = "|".join(name for field in self._sections for name in field._parts()) or "(?!)"
        settings = "|".join(field._name for field in self._settings) or "(?!)"
        start = r'(?:^|;)[ \t"]*'
        part = rf"(?ims)({start}(?:(?:{sections}) *:.*?(?={start}[a-z_]\w* *:|\Z)|(?:{settings}) *[:=][^;\n]*))"
        pieces = re.split(part, plain_text(text))
        own, rest = (
            "".join(piece if at % 2 == side else "\n" * piece.count("\n") for at, piece in enumerate(pieces))
            for side in (1, 0)
        )
        return own, rest

    def _check_names(self, text: str, known: Sequence[str]) -> None:
        """Refuse a part with a wrong name. In the middle of a line it would pass for cells, and alone for a title."""
        found: list[tuple[int | None, str]] = [(None, name) for name in re.findall(r"; *([a-z_]{2,30}):(?!//)", text)]
        if any(field is not self._main for field in self._sections):
            lines = enumerate(plain_text(text).split("\n"), 1)
            found += [(number, name) for number, line in lines if (name := key_of_data(line))]
        for line, name in found if known else ():
            if name not in (*known, "board"):
                raise InputError(f"{name} is not a part of this puzzle; {nearest(name, known)}", line)

    def _sized_elsewhere(self, parts: Mapping[str, str]) -> bool:
        """Whether a section shows the size, so that a main board with nothing on it may be left out."""
        return any(field._shows_shape and field._name in parts for field in self._sections)

    def _first_row(self, text: str) -> int | None:
        """The first line that is neither a comment nor a title. The titles before it are noted as skipped."""
        is_row = self._board.is_row if self._shares else lambda line: False
        lines = enumerate(text.split("\n"), 1)
        walled = (number for number, line in lines if line.strip().startswith("#") and is_row(line.strip()))
        return next(chain((number for number, line in read_lines(text) if clean_line(line, is_row)), walled), None)


def _read_size(text: str) -> Shape:
    if not (size := re.fullmatch(r"\s*([0-9]{1,6})(?: *[xX×] *([0-9]{1,6}))?\s*", text)):
        raise InputError("the size is rows x columns, such as 5x7", text.count("\n") + 1)
    return int(size[1]), int(size[2] or size[1])
