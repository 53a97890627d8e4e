"""The text of one board on which several fields have their tokens, perhaps inside a margin of clues."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlekit.cleaning.lines import is_title
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields.base import UNKNOWN, Field, Values, numbers_for
from puzzlekit.formats import Board, Legend, plain_text, read_board, write_board
from puzzlekit.formats.board import Shape
from puzzlekit.formats.shifted_rows import shifted, unshifted
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.hexagon_grid import HexagonGrid

if TYPE_CHECKING:
    from puzzlekit.fields.cells import InCells
    from puzzlekit.fields.margins import Margins

_LISTED_IN_FULL = 100  # past this, a number that is too large has met a limit rather than a rule of the puzzle


def _short(token: str) -> str:
    if not re.fullmatch(r"[0-9]+|[^\s,;|/]", token):
        raise ValueError(token)
    return token


_ANY_TOKEN = Legend({"#": "#"}, parse=_short)


class _Token(NamedTuple):
    """What a token means, unless it is a plain number."""

    field: str
    value: Any


class SharedBoard:
    """Only one of the fields may take plain numbers, and no two may share a symbol."""

    def __init__(self, fields: Sequence["InCells[Any]"], largest: int, margins: "Margins | None" = None) -> None:
        self._fields, self._largest, self._margins = fields, largest, margins
        self._has_hexagons = any(field._grid_type is HexagonGrid for field in fields)
        numbered = [field for field in fields if field._numbers != range(0)]
        self._numbered = numbered[0] if numbered else None
        for other in numbered[1:]:
            raise _clash(numbered[0]._name, other._name, "numbers")
        symbols: dict[str, Any] = {}
        for field in fields:
            for token, value in field._symbols.items():
                if token in symbols:
                    raise _clash(getattr(symbols[token], "field", "its numbers"), field._name, repr(token))
                is_number = field is self._numbered and type(value) is int
                symbols[token] = value if is_number else _Token(field._name, value)
        symbols = {**margins._symbols, **symbols} if margins else symbols
        ranges = [field._numbers for field in numbered] + ([margins._numbers] if margins else [])
        spans = [numbers_for(numbers, (largest, largest)) for numbers in ranges]
        self._numbers = range(min(s.start for s in spans), max(s.stop for s in spans)) if spans else range(0)
        spelt = [field for field in fields if field._expected]
        first: Field[Any] = [*numbered, *spelt, *fields, *filter(None, [margins])][0]
        taken = {*symbols, *map(str, self._numbers[:1])}
        blanks = [blank for blank in first._blanks if blank not in taken]
        listed = [f"{self._numbers[0]} to {self._numbers[-1]}"] if spans else []
        advice = [field._expected for field in spelt]
        expected = " or ".join([*listed, " ".join([*blanks, *symbols]), *advice])
        parse = self._parse if advice or self._numbers.stop > _LISTED_IN_FULL else None
        self._legend = Legend(symbols, numbers=self._numbers, blanks=blanks, parse=parse, expected=expected)
        self._zero_apart = Legend(symbols | {"0": 0}, numbers=self._numbers, blanks=blanks, parse=parse)
        self._doubts_zero = "0" in blanks and not margins and any(UNKNOWN in field._symbols for field in numbered)

        sides = margins._sides if margins else ()
        self._top, self._left = int("top" in sides), int("left" in sides)
        extra = fields[0]._extra if fields else 0
        self._more = extra + self._top + ("bottom" in sides), extra + self._left + ("right" in sides)
        """How many more rows and columns the text has than the puzzle."""

    def read(self, text: str, shape: Shape | None, square: bool) -> tuple[Shape, dict[str, Any]]:
        more_rows, more_cols = self._more
        for field in self._fields:
            text = field._respelt(text)
        text = unshifted(text, self.is_row) if self._has_hexagons else text
        board = read_board(
            _with_corners(text, self._margins._sides) if self._margins else text,
            self._legend,
            square=square and more_rows == more_cols,
            shape=shape and (shape[0] + more_rows, shape[1] + more_cols),
            largest=self._largest + max(self._more),
        )
        if self._doubts_zero and "0" in text:
            self._check_zeros(text, board.shape)
        shape = board.shape[0] - more_rows, board.shape[1] - more_cols
        if min(shape) < 1:
            margins = f"clues on {self._margins._sides_in_words}" if self._margins else "one more row and column"
            raise InputError(f"a board needs a margin of {margins}, with . where there is none")
        pairs, outside = self._sorted_out(board, shape)
        values = {field._name: field._from_pairs(pairs[field._name], shape) for field in self._fields}
        return shape, values | ({self._margins._name: outside} if self._margins else {})

    def write(self, values: Values, shape: Shape) -> str:
        tokens: dict[tuple[int, int], str] = {}
        for field in sorted(self._fields, key=lambda field: field._on is not None):  # a clue hides what it stands on
            for (row, col), value in field._pairs(values[field._name]):
                tokens[row + self._top, col + self._left] = field._spell(value)
        for side, line, number in values[self._margins._name] if self._margins else ():
            row = {"top": -1, "bottom": shape[0]}.get(side, line)
            col = {"left": -1, "right": shape[1]}.get(side, line)
            tokens[row + self._top, col + self._left] = self._margins._spell(number) if self._margins else ""
        board = Board.sparse((shape[0] + self._more[0], shape[1] + self._more[1]), tokens.items())
        spaced = bool(self._margins) or any(field._spaced for field in self._fields)
        text = write_board(board, self._legend, spaced=spaced or self._has_hexagons)
        return shifted(text) if self._has_hexagons else text

    def inside_margin(self, text: str, shape: Shape) -> str:
        """The cells of a board that is typed with its margin, whatever they hold. Any other text stays as it is."""
        assert self._margins
        whole = shape[0] + self._more[0], shape[1] + self._more[1]
        try:
            with Skipped():
                rows = read_board(_with_corners(text, self._margins._sides), _ANY_TOKEN, shape=whole).filled(".")
        except InputError:
            return text
        return "\n".join(" ".join(row[self._left :][: shape[1]]) for row in rows[self._top :][: shape[0]])

    def is_row(self, line: str) -> bool:
        """Whether a line that may look like words is made only of cells."""
        return all(self._legend._knows(word) or self._legend._knows_all(word) for word in re.split(r"[\s,;|/]+", line))

    def _check_zeros(self, text: str, shape: Shape) -> None:
        """Beside other blanks, a 0 may be meant as a clue: a label, a circle with no number, or half of a packed 10."""
        with Skipped():
            board = read_board(text, self._zero_apart, shape=shape, largest=max(shape))
        zeros = [cell for cell, token in board.items() if token == 0]
        if zeros and any(None in row for row in board):
            fix = f"write a blank, a number from {self._numbers[0]} up, or ? for a clue with no number"
            raise board.error(zeros[0], f"0 is read as a blank, but this board has other blanks too; {fix}")

    def _sorted_out(self, board: Board[Any], shape: Shape) -> tuple[dict[str, list[tuple[Cell, Any]]], list[Any]]:
        """The (cell, value) pairs of each field, and the clues in the margin."""
        pairs, outside = defaultdict(list), []
        owner = self._numbered
        within = numbers_for(owner._numbers, shape) if owner else range(0)
        for written, token in board.items():
            cell = written
            if self._margins:
                cell = Cell(written.row - self._top, written.col - self._left)
                if not (0 <= cell.row < shape[0] and 0 <= cell.col < shape[1]):
                    try:
                        outside.append(self._margins._clue_at(cell, token, shape))
                    except InputError as error:
                        raise board.error(written, error.reason) from None
                    continue
            if isinstance(token, _Token):
                pairs[token.field].append((cell, token.value))
            elif owner and token in within:
                pairs[owner._name].append((cell, token))
            elif owner and isinstance(token, int) and token > within[-1]:
                raise board.error(written, f"{token} is too large for a board of {shape[0]}×{shape[1]}")
            else:
                raise board.error(written, f"{token} may stand only in the margin")
        return pairs, outside

    def _parse(self, token: str) -> Any:
        if token.isdecimal() and token[0] != "0" and self._numbers.stop > _LISTED_IN_FULL:
            raise InputError(f"{token:.20} is past the limit: a number here is at most {self._numbers[-1]}")
        for field in self._fields:
            try:
                return _Token(field._name, field._parse(token))
            except ValueError:
                continue
        raise ValueError(token)


def _clash(first: str, second: str, what: str) -> ModelError:
    return ModelError(f"{first} and {second} would both be typed as {what}; give one of them apart=True")


def _with_corners(text: str, sides: Sequence[str]) -> str:
    """Fill in the corners if the top and bottom margins leave them out. That shows only where cells are set apart."""
    pieces = re.split(r"([\n/])", plain_text(text))
    rows = [at for at, piece in enumerate(pieces) if re.fullmatch(r"[ \t|]*+(?:[^\s|]{1,3}(?:[ \t|]++|$)){2,}", piece)]
    cells = {at: pieces[at].replace("|", " ").split() for at in rows if not is_title(pieces[at])}
    ends = [end(cells) for side, end in (("top", min), ("bottom", max)) if side in sides and cells]
    before, after = (["."] * (side in sides) for side in ("left", "right"))
    widths = {len(row) + len(before + after) * (at in ends) for at, row in cells.items()}
    if len(cells) > len(ends) and len(widths) == 1:
        for at in ends:
            pieces[at] = " ".join([*before, *cells[at], *after])
    return "".join(pieces)
