"""Setting written arithmetic on a grid, a character or a slot to each cell."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from puzzlekit.errors import ModelError
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Layer, Slot
from puzzlekit.puzzle.marks import Answer, Grid, Place, values_of
from puzzlekit.puzzle.sketch import Sketch, as_index

Token: TypeAlias = str | Slot
Line: TypeAlias = Iterable[Token]

OPERATORS = frozenset("+-−×÷*/=")
LINE_CELLS = 36
"""Cells in a line of an equation, past which it is broken."""


class Writing(NamedTuple):
    rows: int
    cols: int
    tokens: dict[Cell, Token]
    rules: list[int]
    """The rows that have a rule above them."""
    short_rules: Mapping[int, range] = {}


def set_sum(lines: Iterable[Line]) -> Writing:
    """Set lines flush right, with their leading operators in a column of their own."""
    signs: list[Token] = []
    numbers: list[list[Token]] = []
    rules, short = [], {}
    for tokens in map(_characters, lines):
        if set(tokens) - {" "} and set(tokens) <= set("-─ "):
            rules.append(len(numbers))
            if " " in tokens:  # as in a number, trailing spaces shift it to the left
                short[len(numbers)] = len(_stripped(tokens)), len(tokens) - len(_stripped(tokens[::-1]))
            continue
        tokens = _stripped(tokens)
        signs.append(tokens.pop(0) if tokens and tokens[0] in OPERATORS else " ")
        numbers.append(_stripped(tokens))
    width = max(map(len, numbers), default=0)
    rows = [[sign, *" " * (width - len(number)), *number] for sign, number in zip(signs, numbers, strict=True)]
    spans = {row: range(max(width + 1 - start, 0), width + 1 - stop) for row, (start, stop) in short.items()}
    return _writing(rows, rules)._replace(short_rules=spans)


def set_equations(lines: Iterable[Line]) -> Writing:
    """Set lines flush left without their spaces, and indent what runs over."""
    rows: list[list[Token]] = []
    for line in lines:
        terms: list[list[Token]] = [[]]
        for token in _characters(line):
            if token in OPERATORS:
                terms.append([])
            if token != " ":
                terms[-1].append(token)
        rows.append([])
        for term in terms:
            if rows[-1] and len(rows[-1]) + len(term) > LINE_CELLS:
                rows.append([" "])
            for token in term:
                if len(rows[-1]) == LINE_CELLS:
                    rows.append([" "])
                rows[-1].append(token)
    return _writing(rows, [])


def sketched(answer: Answer, writing: Writing, grid: Grid, looks: Mapping[int, str]) -> Sketch:
    """The writing, with each slot bound to its variable."""
    sketch = Sketch(writing.rows, writing.cols, grid)
    sketch.ruled_rows, sketch.short_rules = writing.rules, dict(writing.short_rules)
    layers: dict[str, Layer] = {}
    for cell, token in writing.tokens.items():
        if isinstance(token, str):
            sketch.texts[cell] = token
            continue
        if token.array not in layers:
            layers[token.array] = Layer(token.array, values_of(answer, token.array), "listed", "type", looks)
        layer, index = layers[token.array], as_index(token.index)
        shape = layer.values.shape
        if len(index) != len(shape) or not all(0 <= at < size for at, size in zip(index, shape, strict=True)):
            raise ModelError(f"cannot draw {token}: {token.array!r} has shape {shape}")
        layer.listed.setdefault(index, []).append(Place.of(*cell))
        sketch.slot_labels[cell] = token.label
    sketch.layers += layers.values()
    return sketch


def _characters(line: Line) -> list[Token]:
    return [token for part in line for token in ([part] if isinstance(part, Slot) else str(part))]


def _stripped(tokens: list[Token]) -> list[Token]:
    return tokens[next((at for at, token in enumerate(tokens) if token != " "), len(tokens)) :]


def _writing(rows: list[list[Token]], rules: list[int]) -> Writing:
    tokens = {Cell(row, col): token for row, line in enumerate(rows) for col, token in enumerate(line) if token != " "}
    return Writing(len(rows), max(map(len, rows), default=0), tokens, rules)
