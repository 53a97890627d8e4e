"""Hitori as a game ID of Simon Tatham's Singles, and as a puzz.link link."""

from __future__ import annotations

from string import ascii_letters, digits
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import InputError
from puzzlekit.formats import Board, GameId, Link, puzzlink, tatham

if TYPE_CHECKING:
    from puzzlekit_plugins.hitori import Hitori

TATHAM = {symbol: number for number, symbol in enumerate(digits + ascii_letters) if number}


def from_tatham(cls: type[Hitori], game: GameId) -> Hitori:
    game.options("d")
    return cls(*game.shape, tatham.read_symbols(game.description, game.shape, TATHAM).rows)


def to_tatham(puzzle: Hitori) -> GameId:
    largest = max(puzzle.rows, puzzle.cols)
    if not all(number and number <= largest for row in puzzle.numbers for number in row):
        raise InputError(f"a game ID cannot hold a blank or a number outside 1 to {largest}; convert to text or json")
    return GameId(f"{puzzle.cols}x{puzzle.rows}", tatham.write_symbols(puzzle.numbers, TATHAM))


def from_puzzlink(cls: type[Hitori], link: Link) -> Hitori:
    """A base-36 digit for each cell, or - and two of them. A dot is a blank, and % is a `?`, which repeats nothing."""
    link.check_flags()
    rows, cols = link.shape
    tokens = puzzlink.read_tokens(link.body, rows * cols, "-[0-9a-z]{2}|[0-9a-z.%]")
    numbers = (int(token.lstrip("-"), 36) if token and token not in ".%" else None for token in tokens)
    return cls(rows, cols, Board.flat(link.shape, numbers).rows)


def to_puzzlink(puzzle: Hitori) -> Link:
    tokens = (_base36(number) for row in puzzle.numbers for number in row)
    return Link("hitori", (puzzle.rows, puzzle.cols), "".join(tokens))


def _base36(number: int | None) -> str:
    return "." if number is None else "-" * (number >= 36) + np.base_repr(number, 36).lower()
