"""Draw a digit puzzle as written arithmetic, with a slot for each unknown digit."""

from collections.abc import Sequence

from puzzlekit import Answer, Scene, Slot
from puzzlekit_plugins.arithmetic.digits.characters import NUMERALS
from puzzlekit_plugins.arithmetic.digits.layout import RULE
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Row, Word, Working

_TALLEST_SUM = 20
"""Addends that are still set one under another. More than that fit a page better on running lines."""


def draw_working(working: Working, answer: Answer, slots: Sequence[Slot]) -> Scene:
    columns = _as_columns(working) if working.layout == "line" else working.rows
    lines = [_line(row, slots) for row in columns or working.rows]
    looks = {digit: NUMERALS[digit] for digit in range(10, working.base)}
    scene = (Scene.column_sum if columns else Scene.equations)(answer, lines, looks=looks)
    return scene if working.base == 10 else scene.caption(f"in base {working.base}")


def _as_columns(working: Working) -> list[Row] | None:
    """The rows of a plain addition, whichever side its total is on."""
    (addition, total), *others = working.equations
    if isinstance(addition, Word):
        addition, total = total, addition
    if (
        others
        or working.conditions
        or not (isinstance(addition, Chain) and isinstance(total, Word))
        or set(addition.signs) != {"+"}
    ):
        return None
    words = [term for term in addition.terms if isinstance(term, Word)]
    if len(words) != len(addition.terms) or len(words) > _TALLEST_SUM:
        return None
    rows: list[Row] = [[word] for word in words[:-1]]
    return [*rows, ["+", words[-1]], [RULE], [total]]


def _line(row: Row, slots: Sequence[Slot]) -> list[str | Slot]:
    """A dash in a row with a number is a minus sign. In a row with none it is part of a rule."""
    dash = "−" if any(isinstance(part, Word) for part in row) else "-"
    return [token for part in row for token in _tokens(part, slots, dash)]


def _tokens(part: str | Word, slots: Sequence[Slot], dash: str) -> list[str | Slot]:
    if isinstance(part, str):
        return [part.replace("-", dash)]
    return [symbol if place < 0 else slots[place] for symbol, place in zip(*part, strict=True)]
