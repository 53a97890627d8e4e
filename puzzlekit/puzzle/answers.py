"""Read a player's answer, whole or partial, as values by variable."""

import json
import operator
from collections.abc import Mapping
from typing import Any

import numpy as np

from puzzlekit.errors import InputError, nearest
from puzzlekit.formats import Legend, read_board
from puzzlekit.model.blocks import Block
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle

FILLED = "#*█■●★"
EMPTY = "□○·"
UNDECIDED = "?_"


def decided_in(subject: Puzzle | Model, model: Model, answer: str | Mapping[str, Any]) -> dict[int, int]:
    """The values that the answer gives, which may be wrong or even outside their domains."""
    blocks = {block.name: block for block in model._blocks if block.is_answer}
    try:
        arrays = _from_text(subject, blocks, answer) if isinstance(answer, str) else answer
        if not isinstance(arrays, Mapping):
            raise InputError(f"it must be text, or have an array for each of {', '.join(blocks)}")
        decided: dict[int, int] = {}
        for name, values in arrays.items():
            if name not in blocks:
                raise InputError(f"the puzzle has no array {name!r}; {nearest(str(name), blocks)}")
            decided |= _placed(blocks[name], values)
    except InputError as error:
        raise InputError(f"the answer cannot be read: {error}") from None
    return decided


def _placed(block: Block, values: Any) -> dict[int, int]:
    if values is None:
        return {}
    try:
        array = np.array(values.tolist() if isinstance(values, np.ndarray) else values, dtype=object)
        if array.shape != block.shape:
            raise ValueError
        listed = enumerate(array.ravel().tolist(), block.start)
        return {variable: operator.index(value) for variable, value in listed if value is not None}
    except ValueError:
        raise InputError(f"{block.name} must be {' by '.join(map(str, block.shape)) or 'one number'}") from None
    except TypeError:
        raise InputError(f"{block.name} may hold only whole numbers, and null for undecided") from None


def _from_text(subject: Puzzle | Model, blocks: dict[str, Block], text: str) -> Any:
    if text.lstrip("\ufeff").lstrip().startswith("{"):
        return _from_json(blocks, text.lstrip("\ufeff"))
    if isinstance(subject, Puzzle) and (arrays := subject.read_answer(text)) is not None:
        return arrays
    block, *others = blocks.values()
    if others or len(block.shape) not in (1, 2):
        raise InputError(f'write it as JSON, as in {{"{block.name}": ...}}, with null for undecided')
    return {block.name: _from_board(block, text.replace("null", "?").replace("None", "?"))}


def _from_json(blocks: dict[str, Block], text: str) -> Any:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}") from None
    solutions = document.get("solutions")  # a whole record of `run --json`
    return solutions[0] if "solutions" not in blocks and isinstance(solutions, list) and solutions else document


def _from_board(block: Block, text: str) -> Any:
    shape = (1, *block.shape)[-2:]
    two_valued = block.domain == range(2)
    marks = "#.-x" + (FILLED + EMPTY if two_valued else "")
    numbers = range(min(block.domain[0], 0), max(block.domain[-1], 9) + 1)
    legend: Legend[Any] = Legend({mark: mark for mark in marks}, numbers=numbers, blanks=UNDECIDED)
    tokens = [token for row in read_board(text, legend, shape=(shape[0], shape[1])) for token in row]
    takes = [True] * block.size if block.where is None else block.where.tolist()
    used = {token for token, free in zip(tokens, takes, strict=True) if free}
    meaning: dict[Any, int | None] = dict.fromkeys(".-")
    if two_valued:
        meaning |= dict.fromkeys(FILLED, 1) | dict.fromkeys(EMPTY, 0)
        # Beside filled cells a cross is an empty one, and so is a dot unless empty cells are written some other way.
        meaning["x"] = int(not used & {1, *FILLED})
        if used & {"x", *FILLED} and not used & {0, *EMPTY} and not ("x" in used and not meaning["x"]):
            meaning |= dict.fromkeys(".-", 0)
    elif 0 not in block.domain:
        meaning[0] = None
    values = []
    for variable, (token, free) in enumerate(zip(tokens, takes, strict=True), block.start):
        values.append(0 if not free and token in ("#", "x") else meaning.get(token, token))
        if isinstance(values[-1], str):
            raise InputError(f"{block.place(variable)} is {token!r}; write a number, or . for undecided")
    return np.array(values, dtype=object).reshape(block.shape)
