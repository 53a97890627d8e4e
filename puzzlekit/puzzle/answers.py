"""Read a player's answer, whole or partial, as values by variable."""

import json
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from puzzlekit.cleaning.characters import plain
from puzzlekit.errors import InputError, nearest
from puzzlekit.formats.terminal_board import without_numbering
from puzzlekit.model.blocks import Block
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.named_answers import read_names
from puzzlekit.puzzle.typed_board import read_typed_board

_JSON = re.compile(r"(?s)\s*(?:```\w*\s*)?(\{(?!.{1,3}\}).*)")  # a drawing may start with the {3} of a hint


def decided_in(subject: Puzzle | Model, model: Model, answer: object, unfinished: bool = False) -> dict[int, int]:
    """The values that the answer gives, which may be wrong or outside their domains. A lone array needs no name."""
    blocks = {block.name: block for block in model._blocks if block.is_answer}
    try:
        arrays = answer
        if isinstance(answer, str):
            arrays = _from_text(subject, blocks, without_numbering(answer), unfinished)
        if len(blocks) == 1 and isinstance(answer, np.ndarray | list | tuple):
            arrays = dict.fromkeys(blocks, answer)
        if not isinstance(arrays, Mapping):
            raise InputError(f"it must be text, or have an array for each of {', '.join(blocks)}")
        decided: dict[int, int] = {}
        for name, values in arrays.items():
            if name not in blocks:
                raise InputError(f"the puzzle has no array {name!r}; {nearest(str(name), blocks)}")
            decided |= _placed(blocks[name], values)
    except InputError as error:
        raise InputError(f"the answer cannot be read: {error}") from None
    return model._as_meant(decided)


def _placed(block: Block, values: Any) -> dict[int, int]:
    if values is None:
        return {}
    try:
        array = np.array(values.tolist() if isinstance(values, np.ndarray) else values, dtype=object)
        if array.shape != block.shape and (array.size or 0 not in block.shape):  # a list of no rows shows no width
            raise ValueError
        listed = enumerate(array.ravel().tolist(), block.start)
        return {variable: block.number(value) for variable, value in listed if value is not None}
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{block.name} must be {' by '.join(map(str, block.shape)) or 'one number'}") from None
    except TypeError:
        held = block.describe(block.domain) if block.names else "whole numbers"
        raise InputError(f"{block.name} may hold only {held}, and null for undecided") from None


def _from_text(subject: Puzzle | Model, blocks: dict[str, Block], text: str, unfinished: bool) -> Any:
    if "{" in text and (document := _JSON.match(plain(text))):
        return _from_json(blocks, document[1].rstrip().removesuffix("```"))
    if isinstance(subject, Puzzle) and (arrays := subject._answer_in(text, unfinished)) is not None:
        return arrays
    if not blocks:
        raise InputError("the model has no answer variables")
    block, *others = blocks.values()
    if others or len(block.shape) not in (1, 2):
        raise InputError(f'write it as JSON, as in {{"{block.name}": ...}}, with null for undecided')
    if block.names:
        return {block.name: read_names(block, text)}
    return {block.name: read_typed_board(subject, block, text.replace("null", "?").replace("None", "?"), unfinished)}


def _from_json(blocks: dict[str, Block], text: str) -> Any:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}") from None
    solutions = document.get("solutions")  # a whole record of `run --json`
    if "solutions" in blocks or not isinstance(solutions, list):
        return document
    if not solutions:
        raise InputError("it is a result with no solution in it")
    return solutions[0]
