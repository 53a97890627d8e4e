"""Futoshiki as a game ID of Simon Tatham's Unequal, and as a puzz.link link to Minarism."""

import re
from typing import TYPE_CHECKING, Any

from puzzlekit import Cell, Grid, InputError
from puzzlekit.formats import GameId, Link, checked_number, puzzlink
from puzzlekit_plugins.futoshiki.typed import LARGEST

if TYPE_CHECKING:
    from puzzlekit_plugins.futoshiki import Futoshiki

_STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def from_tatham(game: GameId) -> dict[str, Any]:
    """Each cell is its number, or 0, and a letter for each neighbour that it is greater than or has a bar with."""
    adjacent, n = "a" in game.options("ad"), _side(game.shape)
    entries = game.description.removesuffix(",").split(",")
    if len(entries) != n * n:
        raise InputError(f"the game ID has {len(entries)} cells, but its size calls for {n * n}; copy the whole of it")
    givens, pairs = [], []
    for cell, entry in zip(Grid(n, n), entries, strict=True):
        if not (found := re.fullmatch("([0-9]{1,3})([URDL]*)", entry)):
            raise InputError(f"the game ID has {entry[:20]!r} for {cell}, where a number and any of URDL belong")
        givens += [(cell, int(found[1]))] if int(found[1]) else []
        pairs += [(_beside(cell, letter), cell) for letter in found[2]]
    return {"n": n, "givens": givens, "adjacent": adjacent, "bars" if adjacent else "signs": pairs}


def to_tatham(puzzle: "Futoshiki") -> GameId:
    n = checked_number(puzzle.n, range(3, LARGEST + 1), "for Unequal, the size")
    givens, marked = dict(puzzle.givens), {*puzzle.signs, *puzzle.bars, *(bar[::-1] for bar in puzzle.bars)}
    entries = (
        f"{givens.get(cell, 0)}{''.join(letter for letter in _STEPS if (_beside(cell, letter), cell) in marked)},"
        for cell in Grid(n, n)
    )
    return GameId(f"{n}{'a' * puzzle.adjacent}", "".join(entries))


def from_puzzlink(link: Link) -> dict[str, Any]:
    link.check_flags()
    return {"n": _side(link.shape), "signs": puzzlink.read_signs(link.body, link.shape)}


def to_puzzlink(puzzle: "Futoshiki") -> Link:
    if puzzle.adjacent or puzzle.givens:
        lacks = "adjacent form" if puzzle.adjacent else "given numbers"
        raise InputError(f"puzz.link's Minarism has no {lacks}; convert to tatham, text or json")
    return Link("minarism", (puzzle.n, puzzle.n), puzzlink.write_signs(puzzle.signs, (puzzle.n, puzzle.n)))


def _beside(cell: Cell, letter: str) -> Cell:
    down, right = _STEPS[letter]
    return Cell(cell.row + down, cell.col + right)


def _side(shape: tuple[int, int]) -> int:
    if shape[0] != shape[1]:
        raise InputError(f"the board is {shape[0]}×{shape[1]}, but futoshiki must be square")
    return checked_number(shape[0], range(1, LARGEST + 1), "the size")
