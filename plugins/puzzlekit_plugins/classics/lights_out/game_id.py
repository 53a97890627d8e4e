"""Lights Out as a game ID of Simon Tatham's Flip: a bit for each button and light, and then one for each light."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import Grid, InputError
from puzzlekit.formats import GameId
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out import wiring
from puzzlekit_plugins.classics.lights_out.wiring import Button, Lights, Matrix, Shape

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut


def from_tatham(cls: type[LightsOut], game: GameId) -> LightsOut:
    game.options("cr")
    _check_size(game.shape)
    cells, (matrix, lit) = list(Grid(*game.shape)), game.fields(2)
    toggles, lights = _read_bits(matrix, (len(cells), len(cells))), _read_bits(lit, game.shape)
    if np.array_equal(toggles, _toggles(wiring.stencil("cross", game.shape, torus=False))):
        return cls(lights)
    changes = [tuple(cells[light] for light in np.flatnonzero(row).tolist()) for row in toggles]
    return cls(lights, buttons=tuple(map(Button, map(str, cells), changes)))


def to_tatham(puzzle: LightsOut) -> GameId:
    beside = puzzle.buttons and len(puzzle.on_board) < puzzle.lights.size
    if puzzle.mod != 2 or puzzle.holes or puzzle.target is not None or puzzle.from_one or beside:
        raise InputError("Flip has two states, a button on every cell, and no holes or target; convert to text or json")
    _check_size(puzzle.shape)
    description = f"{_write_bits(_toggles(puzzle.matrix()))},{_write_bits(puzzle.lights)}"
    return GameId(f"{puzzle.cols}x{puzzle.rows}", description)


def _check_size(shape: Shape) -> None:
    if shape[0] * shape[1] > limits.FLIP_CELLS:
        raise InputError(f"the board is past the limit of {limits.FLIP_CELLS:,} cells in a game ID; use text or json")


def _read_bits(digits: str, shape: Shape) -> Lights:
    """Hexadecimal digits, high bit first, padded with zeros."""
    size = shape[0] * shape[1]
    if odd := re.search("[^0-9a-fA-F]", digits):
        raise InputError(f"{odd[0]!r} has no meaning at its place in the game ID; is it for another kind of puzzle?")
    if len(digits) < (wanted := -(-size // 4)):
        raise InputError(
            f"the game ID is cut short: it gives {len(digits):,} of {wanted:,} digits; copy the whole of it"
        )
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits + "0" * (len(digits) % 2)), np.uint8))
    if len(digits) > wanted or bits[size:].any():
        raise InputError(f"the game ID is too long: it gives more than the {size:,} bits that its size calls for")
    return bits[:size].reshape(shape)


def _write_bits(bits: Lights) -> str:
    return np.packbits(bits.astype(bool).ravel()).tobytes().hex()[: -(-bits.size // 4)]


def _toggles(matrix: Matrix) -> Lights:
    """A row for each button."""
    entries = wiring.entries(matrix)
    toggles = np.zeros(entries.shape[::-1], np.uint8)
    np.bitwise_xor.at(toggles, (entries.cols, entries.rows), (entries.values % 2).astype(np.uint8))
    return toggles
