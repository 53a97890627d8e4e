"""Read an answer that is one board: typed afresh, written over the puzzle's own text, or as `run` draws it."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

from puzzlekit.cleaning.lines import setting
from puzzlekit.errors import InputError
from puzzlekit.formats import Legend, plain_text, read_board
from puzzlekit.formats.board import Shape
from puzzlekit.formats.terminal_board import framed_cells
from puzzlekit.model.blocks import Block
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of

FILLED = "#*@█■●★☼"
EMPTY = "□○·"
UNDECIDED = "?_"
_HINTED = re.compile(r"(?m)┃[^┃\n]*[\[{]")

Token = int | str | None


def read_typed_board(subject: Puzzle | Model, block: Block, text: str, unfinished: bool) -> Any:
    """The values, with None for undecided. On an `unfinished` board a dot may be a cell that was not yet looked at."""
    try:
        tokens = _tokens(subject, block, text)
        if _HINTED.search(text):  # a hint marks each cell that it knows to be empty, so the rest are undecided
            tokens = [None if token == "." else token for token in tokens]
        return _values(block, tokens, unfinished)
    except InputError:
        if (values := _as_givens(subject, block, text)) is None:
            raise
        return values


def _tokens(subject: Puzzle | Model, block: Block, text: str) -> list[Token]:
    """A token for each cell, with a dot where the puzzle's clue was left standing."""
    rows, cols = (1, *block.shape)[-2:]
    two_valued = block.domain == range(2)
    symbols = {mark: mark for mark in "#.-x" + (FILLED + EMPTY if two_valued else "")}
    numbers = range(min(block.domain[0], 0), max(block.domain[-1], 9) + 1)
    legend: Legend[Any] = Legend(symbols, numbers=numbers, blanks=UNDECIDED)
    own = _own_text(subject) if two_valued else ""
    if own and isinstance(subject, Puzzle):
        own, text = subject._board_alone(own), subject._board_alone(text)
    settings = {line.strip() for line in own.splitlines() if setting(line)}
    text = "\n".join("" if line.strip() in settings else line for line in plain_text(text).split("\n"))
    if drawn := framed_cells(text, (rows, cols)):
        if f"    {block.name}\n" in text:  # presses, drawn under their name beside the lights, leave 0 blank
            drawn = [{"·": "0", "X": "1"}.get(cell, cell) for cell in drawn]
        shown = (_spelled(cell) if free else "#" for cell, free in zip(drawn, _takes(block), strict=True))
        text = "\n".join(map(" ".join, np.reshape(list(shown), (rows, cols))))
    if own:
        lettered: Legend[Any] = Legend(symbols, numbers=range(1000), blanks=UNDECIDED, parse=_letter)
        with suppress(InputError):
            clues = _flat("\n".join(line for line in own.splitlines() if not setting(line)), lettered, (rows, cols))
            if tokens := _without_clues(block, _flat(text, lettered, (rows, cols)), clues):
                return tokens
    return _flat(text, legend, (rows, cols))


def _own_text(subject: Puzzle | Model) -> str:
    with suppress(InputError):
        return subject.write() if isinstance(subject, Puzzle) else ""
    return ""


def _flat(text: str, legend: Legend[Any], shape: Shape) -> list[Token]:
    return [token for row in read_board(text, legend, shape=shape) for token in row]


def _takes(block: Block) -> list[bool]:
    return [True] * block.size if block.where is None else block.where.tolist()


def _letter(token: str) -> str:
    if len(token) > 1 or not token.isalpha():
        raise ValueError(token)
    return token


def _is_clue(token: Token) -> bool:
    return token is not None and token != "x" and str(token).isalnum()


def _spelled(cell: str) -> str:
    """A drawn cell as it would be typed."""
    cell = cell.strip("{}[]()!╲╱· ")
    return "#" if "█" in cell else {"": ".", "×": "□"}.get(cell, cell)


def _without_clues(block: Block, tokens: list[Token], clues: list[Token]) -> list[Token] | None:
    """None if the board has a letter that is not the puzzle's own."""
    cells = list(zip(tokens, clues, _takes(block), strict=True))
    written = [(token, clue) for token, clue, free in cells if free and _is_clue(token)]
    # A 0 or a 1 is an answer, unless the board is plainly the puzzle's own with marks put over some clues.
    overwritten = all(token == clue for token, clue in written) and (
        any(token not in (0, 1) for token, _ in written) or (all(map(_is_clue, clues)) and set(tokens) & {"x", *FILLED})
    )
    kept = [
        "." if token == clue and _is_clue(token) and (overwritten or not free) else token for token, clue, free in cells
    ]
    return None if any(isinstance(token, str) and _is_clue(token) for token in kept) else kept


def _values(block: Block, tokens: list[Token], unfinished: bool) -> Any:
    takes = _takes(block)
    used = {token for token, free in zip(tokens, takes, strict=True) if free}
    meaning: dict[Token, int | None] = dict.fromkeys(".-")
    if block.domain == range(2):
        meaning.update(dict.fromkeys(FILLED, 1) | dict.fromkeys(EMPTY, 0))
        # Beside filled cells a cross is an empty one, and so is a dot unless empty cells are written some other way.
        meaning["x"] = int(not used & {1, *FILLED})
        spelled_otherwise = used & {0, *EMPTY} or ("x" in used and not meaning["x"])
        if used & {"x", *FILLED} and not spelled_otherwise and (None in used or not unfinished):
            meaning.update(dict.fromkeys(".-", 0))
    elif 0 not in block.domain:
        meaning[0] = None
    values = []
    for variable, (token, free) in enumerate(zip(tokens, takes, strict=True), block.start):
        values.append(0 if not free and token in ("#", "x", "█", "■") else meaning.get(token, token))
        if isinstance(values[-1], str):
            raise InputError(f"{block.place(variable)} is {token!r}; write a number, or . for undecided")
    return np.array(values, dtype=object).reshape(block.shape)


def _as_givens(subject: Puzzle | Model, block: Block, text: str) -> Any:
    """The puzzle's own text with cells filled in reads as a puzzle with more givens. None if it is no such text."""
    if not isinstance(subject, Puzzle) or not hasattr(subject, "givens"):
        return None
    try:
        model = model_of(type(subject).read(text))
    except InputError:
        return None
    for twin in model._blocks:
        if (twin.name, twin.shape, _takes(twin)) == (block.name, block.shape, _takes(block)):
            values = [model._givens.get(variable) for variable in range(twin.start, twin.stop)]
            return np.array(values, dtype=object).reshape(block.shape)
    return None
