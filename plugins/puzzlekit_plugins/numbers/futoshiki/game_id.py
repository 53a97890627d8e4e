"""Futoshiki as a game ID of Simon Tatham's Unequal."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlekit import Cell, Grid, InputError
from puzzlekit.formats import GameId, checked_number

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.futoshiki import Futoshiki

_STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def read(cls: type[Futoshiki], game: GameId) -> Futoshiki:
    """Each cell is its number, or 0, and a letter for each neighbour that it is greater than or has a bar with."""
    adjacent, n = "a" in game.options("ad"), checked_number(game.n, range(1, cls.largest + 1), "the size")
    entries = game.description.removesuffix(",").split(",")
    if len(entries) != n * n:
        raise InputError(f"the game ID has {len(entries)} cells, but its size calls for {n * n}; copy the whole of it")
    givens, pairs = [], []
    for cell, entry in zip(Grid(n, n), entries, strict=True):
        if not (found := re.fullmatch("([0-9]{1,3})([URDL]*)", entry)):
            raise InputError(f"the game ID has {entry[:20]!r} for {cell}, where a number and any of URDL belong")
        givens += [(cell, int(found[1]))] if int(found[1]) else []
        pairs += [(_beside(cell, letter), cell) for letter in found[2]]
    return cls(n, givens, adjacent=True, bars=pairs) if adjacent else cls(n, givens, pairs)


def write(puzzle: Futoshiki) -> GameId:
    n = checked_number(puzzle.n, range(3, puzzle.largest + 1), "for Unequal, the size")
    givens, marked = dict(puzzle.givens), {*puzzle.signs, *puzzle.bars, *(bar[::-1] for bar in puzzle.bars)}
    entries = (
        f"{givens.get(cell, 0)}{''.join(letter for letter in _STEPS if (_beside(cell, letter), cell) in marked)},"
        for cell in Grid(n, n)
    )
    return GameId(f"{n}{'a' * puzzle.adjacent}", "".join(entries))


def _beside(cell: Cell, letter: str) -> Cell:
    down, right = _STEPS[letter]
    return Cell(cell.row + down, cell.col + right)
