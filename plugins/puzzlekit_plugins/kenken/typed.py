"""The form that a person types: a letter for each cell's cage, and below it each cage's clue."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlekit import InputError
from puzzlekit.formats import read_cages, read_parts, write_cages, write_parts
from puzzlekit_plugins.kenken.cages import Cage, Operator

if TYPE_CHECKING:
    from puzzlekit_plugins.kenken import KenKen

SPELLINGS: dict[Operator, str] = {"+": "+", "-": "-", "*": "*xX×", "/": "/÷", "": "?"}
OPERATORS = {sign: operator for operator, signs in SPELLINGS.items() for sign in (operator, *signs)}


def read(cls: type[KenKen], text: str) -> KenKen:
    parts = read_parts(text, sections=["cages", "clues"])
    if "clues" not in parts:
        raise InputError("expected a letter for each cell's cage, and then a line such as clues: A=3+ B=12x C=2")
    if "cages" in parts and re.search(r"(?m)^[\s.|,;0]*[1-9][\s.|,;0-9]{2,}$", parts["board"]):
        raise InputError("kenken has no given numbers; make each of them a cage of one cell")
    (n, _), cages = read_cages(parts.get("cages", parts["board"]), parts["clues"], largest=cls.largest)
    return cls(n, tuple(Cage(cells, target, OPERATORS[sign]) for cells, target, sign in cages))


def write(puzzle: KenKen) -> str:
    clued = [(cells, f"{target}{operator}") for cells, target, operator in puzzle.cages]
    board, clues = write_cages((puzzle.n, puzzle.n), clued)
    return write_parts({"board": board, "clues": clues or " "})
