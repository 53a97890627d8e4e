"""A player's entries, which are values by variable: read from an answer, named, and laid out as arrays."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.marks import Answer
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.tasks.decoding import encoding_error
from puzzlekit.tasks.results import Subject, Written

Entries: TypeAlias = dict[int, int]


def entries_in(subject: Subject, model: Model, answer: Written, unfinished: bool = False) -> Entries:
    """The readers are imported only now, since most commands have no answer to read."""
    from puzzlekit.puzzle.answers import decided_in

    try:
        return decided_in(subject, model, answer, unfinished)
    except InputError:
        if error := encoding_error(answer, "the answer"):
            raise InputError(error.reason) from None
        raise


def possible(model: Model, entries: Mapping[int, int]) -> Entries:
    """The entries that are within their domains, which are all that a plugin can be asked to draw."""
    return {each: value for each, value in entries.items() if value in model._block_of(each).values(each)}


def refused(model: Model, entries: Mapping[int, int]) -> Entries:
    """The entries that are wrong whatever the rules say: outside their domains, or written over a given."""
    return {
        each: value
        for each, value in entries.items()
        if value not in model._block_of(each).values(each) or model._givens.get(each, value) != value
    }


def place(subject: Subject, model: Model, variable: int) -> str:
    """What a player calls a variable."""
    block = model._block_of(variable)
    if isinstance(subject, Puzzle) and (named := subject.place(block.name, block.index(variable))):
        return named
    boards = sum(len(each.shape) == 2 for each in model._blocks if each.is_answer)
    ambiguous = len(block.shape) == 2 and (boards > 1 or not block.is_answer)
    return f"{block.name} {block.place(variable)}" if ambiguous else block.place(variable)


def blanks_in(sketch: Sketch, model: Model) -> Entries:
    """What a variable stands for if it is left alone: a player need not cross out every empty place."""
    blocks, blanks = {block.name: block for block in model._blocks}, dict[int, int]()
    for layer in sketch.layers:
        block = blocks[layer.array]
        if empty := [value for value, look in layer.looks.items() if look in ("", "empty") and value in block.domain]:
            blanks |= dict.fromkeys(range(block.start, block.stop), empty[0])
    return blanks


def blanks_of(subject: Subject, model: Model) -> Entries:
    """The same for a puzzle that has not been drawn. Only an array that has the value 0 is taken to have blanks."""
    if not isinstance(subject, Puzzle) or not any(0 in block.domain for block in model._blocks if block.is_answer):
        return {}
    return blanks_in(sketch_of(subject.draw(masked(model, model._givens))), model)


def masked(model: Model, decided: Mapping[int, int]) -> Answer:
    """The answer arrays, masked where they are undecided."""
    answer = {}
    for block in model._blocks:
        if block.is_answer:
            mine = {key - block.start: value for key, value in decided.items() if block.start <= key < block.stop}
            values, hidden = np.zeros(block.size, np.int64 if mine else np.uint8), np.ones(block.size, bool)
            values[list(mine)], hidden[list(mine)] = list(mine.values()), False
            if block.where is not None and not (hidden & block.where).any():  # so that a full answer looks finished
                hidden[:] = False
            answer[block.name] = np.ma.MaskedArray(values, hidden).reshape(block.shape)
    return answer
