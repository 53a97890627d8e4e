"""A key to a puzzle's text form, made from its fields. `--help` and the gallery show it."""

from collections import defaultdict
from typing import Any

from puzzlekit import fields
from puzzlekit.fields.base import UNKNOWN, Field
from puzzlekit.fields.cells import InCells
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.inheritance import definer

_SECTIONS: dict[type, str] = {
    fields.Rooms: "a letter for each cell's room",
    fields.Cages: "a letter for each cell's cage, and then a list of each letter's number",
    fields.Fleet: "the length of each ship, such as 3 2 2 1, or for a bent one its rows, such as o./oo",
    fields.Pairs: "pairs of neighbours, such as r1c1 r1c2",
    fields.Lines: "the cells of each line",
    fields.MarginLists: "the numbers of each line",
}
_SPELT_OUT = 12
"""A range of numbers that ends above this is only a limit, so it is not stated."""


def typing_guide(kind: type[Puzzle]) -> list[tuple[str, str]]:
    """What is typed, and what that stands for. It is empty for a plugin that reads its text by itself."""
    if not issubclass(kind, PencilPuzzle) or definer(kind, "read") is not PencilPuzzle:
        return []
    form = kind._text_form
    key = [row for field in form._in_cells for row in _tokens(field)] + [(".", "nothing")] * form._shares
    if form._margins:
        key.append(("the margin", f"clues on {form._margins._sides_in_words}"))
    for field in form._sections:
        if isinstance(field, InCells) and field is form._main:
            key += [*_tokens(field), (".", "nothing")]
        if not isinstance(field, InCells) or field._extra or field is not form._main or isinstance(field, fields.Dots):
            key.append(("the board" if field is form._main else f"{field._name}:", _section(field)))
    return key + [(f"{each._name}: {'yes' if each._is_switch else 'N'}", "its option") for each in form._settings]


def _section(field: Field[Any]) -> str:
    if isinstance(field, fields.Dots):
        return "a place for each cell, and one for each edge and corner between cells"
    if isinstance(field, InCells):
        return "the corners, so it has one more row and column" if field._extra else "a second board"
    return next((words for cls, words in _SECTIONS.items() if isinstance(field, cls)), "as in the example")


def _tokens(field: InCells[Any]) -> list[tuple[str, str]]:
    numbers, name = field._numbers, field._name.replace("_", " ")
    key = [(name, field._expected)] if field._expected else []
    if numbers != range(0):
        key.append((f"{numbers[0]} to {numbers[-1]}" if numbers and numbers[-1] <= _SPELT_OUT else "numbers", name))
    spellings = defaultdict(list)
    for token, value in field._symbols.items():
        spellings[name if value is True else _in_words(value)].append(token)
    return key + [(" ".join(tokens), meaning) for meaning, tokens in spellings.items()]


def _in_words(value: object) -> str:
    if value == UNKNOWN:
        return "a clue whose number is not shown"
    return f"an arrow {value.direction}" if isinstance(value, fields.Arrow) else str(value).replace("-", " ")
