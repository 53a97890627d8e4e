"""Cages as people type them: a board with a letter for each cage, and a list that gives each letter its clue."""

import re
from collections.abc import Iterable, Iterator, Sequence

from puzzlekit import limits
from puzzlekit.cleaning.characters import quoted
from puzzlekit.cleaning.lines import clean_line
from puzzlekit.cleaning.spreadsheets import blamed
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.board_text import read_board, write_board
from puzzlekit.formats.checks import cut_off
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.parts import read_lines
from puzzlekit.formats.regions import region_name, valid_name
from puzzlekit.model.places import Cell

_NAMES = Legend(parse=valid_name, expected="a letter or a number for each cell's cage")
_GAP = r'[\s,;"]'
# A sign may come first, as when a spreadsheet turns 3- into -3.
# An x that stands apart is the name of the next cage, unless no number follows it.
_CLUE = re.compile(
    rf"([^\W_]{{1,6}})(?:{_GAP}|[=:])++([-+*/×÷]?)([0-9]{{1,40}})(?:\.0+)?+\\?"
    rf"((?:[xX](?!\w)|{_GAP}*[-+*/×÷?]|{_GAP}+[xX](?={_GAP}*$|{_GAP}+[^\W\d]))?)(?:{_GAP}+|$)"
)
_CLUES_A_LINE = 8


def read_cages(
    board: str, clues: str, *, shape: Shape | None = None, largest: int = limits.SIDE
) -> tuple[Shape, list[tuple[tuple[Cell, ...], int, str]]]:
    """The board's shape, and each cage's cells, number and the sign after that, from clues such as `A=12+ B=7`.

    The board is square unless it has a `shape`. A dot is a cell in no cage. The cells of a cage must touch, if only
    at their corners; `checked_areas` asks for more.
    """
    names = read_board(board, _NAMES, square=shape is None, shape=shape, largest=largest)
    cased = len({name.upper() for _, name in names.items() if name.isalpha()}) >= 26
    areas: dict[str, list[Cell]] = {}
    for cell, name in names.items():
        areas.setdefault(name if cased else name.upper(), []).append(cell)
    found: dict[str, tuple[int, str]] = {}
    for line, written, number, sign in _clues(clues):
        name = written if written in areas else written.upper() if written.upper() in areas else written.lower()
        if name not in areas:
            raise InputError(f"there is no cage {quoted(written)}", line)
        if name in found:
            raise InputError(f"cage {name} has two clues", line)
        found[name] = number, sign
    for name, cells in areas.items():
        if apart := cut_off(tuple(cells), corners=True):
            raise names.error(apart, f"cage {name} is in more than one piece; give each its own name")
        if name not in found:
            raise names.error(cells[0], f"cage {name} has no clue; list one, such as {name}=12")
    return names.shape, [(tuple(cells), *found[name]) for name, cells in areas.items()]


def write_cages(shape: Shape, cages: Iterable[tuple[Sequence[Cell], object]]) -> tuple[str, str]:
    """The board and the list of clues, from each cage's cells and its clue."""
    named = {region_name(label): cage for label, cage in enumerate(cages)}
    board = Board.sparse(shape, ((cell, name) for name, (cells, _) in named.items() for cell in cells))
    clues = [f"{name}={clue}" for name, (_, clue) in named.items()]
    lines = (" ".join(clues[start : start + _CLUES_A_LINE]) for start in range(0, len(clues), _CLUES_A_LINE))
    return write_board(board, _NAMES, spaced=True), "\n".join(lines)


def _clues(text: str) -> Iterator[tuple[int, str, int, str]]:
    for line, content in read_lines(text):
        rest = clean_line(content).strip(' \t,;"')
        if not rest.strip("-="):
            continue
        position = 0
        while position < len(rest):
            if not (clue := _CLUE.match(rest, position)) or (clue[2] and clue[4]):
                fault = f"{quoted(rest[position:])} is not a cage's name and its clue, such as A=12"
                raise blamed(InputError(fault, line), rest)
            yield line, clue[1], int(clue[3]), clue[2] or clue[4][-1:]
            position = clue.end()
