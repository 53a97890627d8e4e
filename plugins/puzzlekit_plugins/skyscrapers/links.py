"""Skyscrapers as a game ID of Simon Tatham's Towers, and as a puzz.link link."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlekit import InputError
from puzzlekit.formats import Board, GameId, Link, checked_number, puzzlink, read_number, tatham
from puzzlekit_plugins.skyscrapers.clues import clues_of

if TYPE_CHECKING:
    from puzzlekit_plugins.skyscrapers import Skyscrapers


def from_tatham(cls: type[Skyscrapers], game: GameId) -> Skyscrapers:
    game.options("d")
    n = checked_number(game.n, range(1, cls.largest + 1), "the size")
    listed, givens = game.fields(1, 2)
    clues = [read_number(clue) if clue else None for clue in listed.split("/")]
    if len(clues) != 4 * n:
        raise InputError(f"the game ID has {len(clues)} places for clues, but a board of {n}×{n} has {4 * n}")
    return cls(n, clues_of(Board.flat((4, n), clues)), tatham.read_numbers(givens, (n, n)).items() if givens else ())


def to_tatham(puzzle: Skyscrapers) -> GameId:
    checked_number(puzzle.n, range(3, 10), "for Towers, the size")
    clues = "/".join(str(clue or "") for margin in puzzle.margins for clue in margin)
    givens = tatham.write_numbers(Board.sparse((puzzle.n, puzzle.n), puzzle.givens))
    return GameId(str(puzzle.n), f"{clues},{givens}" if puzzle.givens else clues)


def from_puzzlink(cls: type[Skyscrapers], link: Link) -> Skyscrapers:
    link.check_flags()
    n = checked_number(link.n, range(1, cls.largest + 1), "the size")
    margins, rest = puzzlink.take_numbers(link.body, (4, n))
    return cls(n, clues_of(margins), puzzlink.read_numbers(rest, (n, n)).items())


def to_puzzlink(puzzle: Skyscrapers) -> Link:
    if puzzle.givens:
        raise InputError("a link cannot hold given heights; convert to text or json")
    return Link("skyscrapers", (puzzle.n, puzzle.n), puzzlink.write_numbers(puzzle.margins))
