"""Hashi as a game ID of Simon Tatham's Bridges, and as a puzz.link link."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlekit import InputError
from puzzlekit.formats import GameId, Link, puzzlink, read_number, tatham
from puzzlekit_plugins.hashi.typed import BRIDGES, UNNUMBERED, from_board, to_board

if TYPE_CHECKING:
    from puzzlekit_plugins.hashi import Hashi

TATHAM = {symbol: number for number, symbol in enumerate("123456789ABCDEFG", 1)}


def from_tatham(cls: type[Hashi], game: GameId) -> Hashi:
    options = game.options("iemLd")
    if "L" in options:
        raise InputError("the game ID is for Bridges with no loops allowed, a variant that is not supported")
    bridges = read_number(options.get("m", "2"), BRIDGES)
    return from_board(cls, tatham.read_symbols(game.description, game.shape, TATHAM), bridges)


def to_tatham(puzzle: Hashi) -> GameId:
    if len(puzzle.clues) < len(puzzle.islands):
        raise InputError("a game ID cannot hold an island with no number; convert to text or json")
    if {(row + down, col + 1 - down) for row, col in puzzle.islands for down in (0, 1)} & set(puzzle.islands):
        raise InputError("a game ID cannot hold islands that share a side; convert to text or json")
    return GameId(f"{puzzle.cols}x{puzzle.rows}m{puzzle.bridges}", tatham.write_symbols(to_board(puzzle), TATHAM))


def from_puzzlink(cls: type[Hashi], link: Link) -> Hashi:
    link.check_flags()
    return from_board(cls, puzzlink.read_numbers(link.body, link.shape, unknown=UNNUMBERED), 2)


def to_puzzlink(puzzle: Hashi) -> Link:
    if puzzle.bridges != 2:
        raise InputError("a link cannot hold a limit other than two bridges; convert to text or json")
    return Link("hashi", (puzzle.rows, puzzle.cols), puzzlink.write_numbers(to_board(puzzle), unknown=UNNUMBERED))
