"""KenKen as a game ID of Simon Tatham's Keen, and as a puzz.link link to Factors."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlekit import Grid, InputError
from puzzlekit.formats import GameId, Link, checked_number, puzzlink, tatham
from puzzlekit_plugins.kenken.cages import Cage, Operator

if TYPE_CHECKING:
    from puzzlekit_plugins.kenken import KenKen

TATHAM: dict[str, Operator] = {"a": "+", "s": "-", "m": "*", "d": "/"}


def from_tatham(cls: type[KenKen], game: GameId) -> KenKen:
    game.options("dm")
    n = checked_number(game.n, range(1, cls.largest + 1), "the size")
    walls, listed = game.fields(2)
    areas = Grid(n, n).regions(tatham.read_regions(walls, n, repeats=True))
    clues = re.findall("([asmd])([0-9]{1,18})", listed)
    if "".join(map("".join, clues)) != listed or len(clues) != len(areas):
        raise InputError(f"the game ID needs a clue such as a12 for each of its {len(areas)} cages, and no more")
    clued = zip(areas, clues, strict=True)
    return cls(n, tuple(Cage(cells, int(target), TATHAM[letter]) for cells, (letter, target) in clued))


def to_tatham(puzzle: KenKen) -> GameId:
    checked_number(puzzle.n, range(3, 10), "for Keen, the size")
    if any(len(cells) > 1 and not operator for cells, _, operator in puzzle.cages):
        raise InputError("a game ID cannot hold a hidden operator; convert to text or json")
    letters = {operator: letter for letter, operator in TATHAM.items()}
    clues = "".join(f"{letters[operator or '+']}{target}" for _, target, operator in puzzle.cages)
    return GameId(str(puzzle.n), f"{tatham.write_regions(_labels(puzzle), repeats=True)},{clues}")


def from_puzzlink(cls: type[KenKen], link: Link) -> KenKen:
    link.check_flags()
    n = checked_number(link.n, range(1, cls.largest + 1), "the size")
    labels, rest = puzzlink.take_regions(link.body, link.shape)
    areas = Grid(n, n).regions(labels)
    (targets,) = puzzlink.read_numbers(rest, (1, len(areas)), unknown=None)
    clued = zip(areas, targets, strict=True)
    return cls(n, tuple(Cage(cells, target, "*") for cells, target in clued if target is not None))


def to_puzzlink(puzzle: KenKen) -> Link:
    if any(len(cells) > 1 and operator != "*" for cells, _, operator in puzzle.cages):
        raise InputError("a link cannot hold a cage that does not multiply; convert to text or json")
    targets = puzzlink.write_numbers([[cage.target for cage in puzzle.cages]])
    return Link("factors", (puzzle.n, puzzle.n), puzzlink.write_regions(_labels(puzzle)) + targets)


def _labels(puzzle: KenKen) -> tuple[tuple[int, ...], ...]:
    areas = [cage.cells for cage in puzzle.cages]
    if sum(map(len, areas)) < puzzle.n**2:
        raise InputError("a game ID or a link cannot hold a cell in no cage; convert to text or json")
    return Grid(puzzle.n, puzzle.n).labels(areas)
