"""Read an answer whose values are names: typed in reading order, or as `run` draws it."""

import re
from typing import Any

import numpy as np

from puzzlekit.errors import InputError, nearest
from puzzlekit.formats import plain_text
from puzzlekit.formats.terminal_board import framed_cells
from puzzlekit.model.blocks import Block

UNDECIDED = ("?", ".", "_", "null", "none")
_SEPARATORS = r"\s,;|/\[\]\"'"


def read_names(block: Block, text: str) -> Any:
    """The names, shaped like the block, with None for undecided. Case does not matter unless two names differ by it."""
    names, text = block.names or (), plain_text(text)
    typed = {plain_text(name).casefold(): name for name in names} | {plain_text(name): name for name in names}
    meaning = dict.fromkeys(("", *UNDECIDED)) | typed
    rows, cols = (1, *block.shape)[-2:]
    if drawn := framed_cells(text, (rows, cols)):
        words = [cell if cell in meaning else cell.strip("{}[]()!╲╱· ") for cell in drawn]
    else:
        longest_first = "|".join(map(re.escape, sorted(typed, key=len, reverse=True)))
        words = re.findall(f"(?i)(?:{longest_first})(?![^{_SEPARATORS}])|[^{_SEPARATORS}]+", text)
    for word in words:
        if word not in meaning and word.casefold() not in meaning:
            raise InputError(f"{block.name} has no value {word!r:.40}; {nearest(word, names)}")
    if len(words) != block.size:
        raise InputError(f"{block.name} has {block.size:,} values, not {len(words):,}; write ? for undecided")
    values = [meaning[word if word in meaning else word.casefold()] for word in words]
    return np.array(values, dtype=object).reshape(block.shape)
