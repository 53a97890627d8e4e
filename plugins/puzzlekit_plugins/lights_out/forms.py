"""The typed form (a board, and any of `mod:`, `torus:`, `pattern:`, `target:` and `buttons:`) and Flip's game IDs."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit import Cell, Grid, InputError, formats, limits
from puzzlekit.formats import GameId, Legend, read_board, read_cells, read_lines, read_number, write_board
from puzzlekit.linalg import Stencil
from puzzlekit_plugins.lights_out import wiring
from puzzlekit_plugins.lights_out.wiring import Button, Lights, Shape

if TYPE_CHECKING:
    from puzzlekit_plugins.lights_out import LightsOut

HOLE = "~"
FLIP_CELLS = 2_500  # a game ID holds a bit for each pair of cells


def read(text: str, mod: int | None, target: str | None, buttons: str | None) -> dict[str, Any]:
    """The puzzle's fields. An option that is given takes the place of the text's own."""
    parts = formats.read_parts(text, settings=("mod", "torus", "pattern"), sections=("lights", "target", "buttons"))
    if "lights" in parts and any(re.fullmatch(r"[\W\d]+", line) for _, line in read_lines(parts["board"])):
        raise InputError("there is a board and also a section called lights; keep one of them")
    states = wiring.check_modulus(mod if mod is not None else read_number(parts.get("mod", "2")))
    lights, holes = read_lights(parts.get("lights", parts["board"]), states)
    torus = "torus" in parts and formats.read_switch(parts["torus"])
    fields = {"lights": lights, "mod": states, "torus": torus, "pattern": parts.get("pattern", "cross"), "holes": holes}
    return fields | read_extras(
        lights.shape, states, target or parts.get("target"), buttons or parts.get("buttons"), holes
    )


def read_extras(
    shape: Shape, mod: int, target: str | None, buttons: str | None, holes: Iterable[Cell] = ()
) -> dict[str, Any]:
    fields: dict[str, Any] = {} if buttons is None else {"buttons": read_buttons(buttons, shape)}
    if target is not None:
        try:
            fields["target"], missing = read_lights(target, mod, shape)
        except InputError as error:
            raise InputError(f"in the target, {error.reason}", error.line if "\n" in target else None) from None
        if stray := set(missing) - set(holes):
            raise InputError(f"the target has a hole at {min(stray)}, but the board has a light there")
    return fields


def write(puzzle: "LightsOut") -> str:
    return formats.write_parts(
        {
            "mod": puzzle.mod != 2 and puzzle.mod,
            "torus": puzzle.torus,
            "pattern": puzzle.pattern != "cross" and puzzle.pattern,
            "board": write_lights(puzzle.lights, puzzle.mod, puzzle.holes),
            "target": puzzle.target is not None and write_lights(puzzle.target, puzzle.mod, puzzle.holes) + "\n",
            "buttons": bool(puzzle.buttons) and write_buttons(puzzle.buttons) + "\n",
        }
    )


def from_flip(game: GameId) -> dict[str, Any]:
    game.options("cr")
    cells, (matrix, lit) = list(Grid(*game.shape)), game.fields(2)
    toggles, lights = _read_bits(matrix, (len(cells), len(cells))), _read_bits(lit, game.shape)
    if np.array_equal(toggles, _toggles(wiring.stencil("cross", game.shape, torus=False))):
        return {"lights": lights}
    changes = [tuple(cells[light] for light in np.flatnonzero(row)) for row in toggles]
    return {"lights": lights, "buttons": tuple(map(Button, map(str, cells), changes))}


def to_flip(puzzle: "LightsOut") -> GameId:
    beside = puzzle.buttons and len(puzzle.on_board) < puzzle.lights.size
    if puzzle.mod != 2 or puzzle.holes or puzzle.target is not None or beside:
        raise InputError("Flip has two states, a button on every cell, and no holes or target; convert to text or json")
    if puzzle.lights.size > FLIP_CELLS:
        raise InputError(f"a Flip game ID is written for at most {FLIP_CELLS:,} cells; convert to text or json")
    description = f"{_write_bits(_toggles(puzzle.matrix()))},{_write_bits(puzzle.lights)}"
    return GameId(f"{puzzle.cols}x{puzzle.rows}", description)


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


def _toggles(matrix: Any) -> Lights:
    """A row for each button."""
    entries = matrix.sparse() if isinstance(matrix, Stencil) else matrix
    toggles = np.zeros(entries.shape[::-1], np.uint8)
    np.bitwise_xor.at(toggles, (entries.cols, entries.rows), (entries.values % 2).astype(np.uint8))
    return toggles


def read_lights(text: str, mod: int, shape: Shape | None = None) -> tuple[Lights, tuple[Cell, ...]]:
    """The states, with 0 at the holes, and the holes."""
    board = read_board(text, _legend(mod), shape=shape, largest=limits.LINEAR_SIDE)
    states = board.array(dtype=np.uint8 if mod < 256 else np.int64)
    if not (holes := states == mod).any():
        return states, ()
    return np.where(holes, 0, states), tuple(Cell(*at) for at in np.argwhere(holes).tolist())


def write_lights(states: Lights, mod: int, holes: Iterable[Cell]) -> str:
    if holes:
        states = states.astype(np.int64)
        states[tuple(zip(*holes, strict=True))] = mod
    return write_board(states, _legend(mod, pictures=False), spaced=mod > 10)


def read_buttons(text: str, shape: Shape) -> tuple[Button, ...]:
    """Read lines such as `A: 1 2 5` or `r1c1: r1c1 r1c2`. A light is a cell, or its number in reading order."""
    buttons: dict[str, Button] = {}
    for line, row in read_lines(text):
        for entry in filter(str.strip, re.split(r";(?=[^;]*:)|;\s*$", row)):
            name, colon, lights = (part.strip() for part in entry.replace("->", ":").partition(":"))
            if not (name and colon):
                raise InputError("a button is a name, a colon and the lights that it changes, as in A: 1 2 5", line)
            if re.fullmatch(r"r[0-9]+c[0-9]+", name, re.IGNORECASE):
                name = str(read_cells(name, shape, line=line)[0])
            if name in buttons:
                raise InputError(f"there are two buttons called {name}", line)
            buttons[name] = Button(
                name, tuple(sorted(_light(each, shape, line) for each in re.findall(r"[^\s,;]+", lights)))
            )
    if not buttons:
        raise InputError("the list of buttons is empty; write one on each line, as in A: 1 2 5")
    return tuple(buttons.values())


def write_buttons(buttons: Iterable[Button]) -> str:
    return "\n".join(f"{name}: {' '.join(map(str, changes))}".rstrip() for name, changes in buttons)


def _light(word: str, shape: Shape, line: int) -> Cell:
    if not word[0].isdigit():
        return read_cells(word, shape, line=line)[0]
    return Cell(*divmod(read_number(word, range(1, shape[0] * shape[1] + 1), line=line) - 1, shape[1]))


def _legend(mod: int, pictures: bool = True) -> Legend[int]:
    drawn = dict.fromkeys("#*■█●", 1) | dict.fromkeys(".□○·", 0) if pictures else {}
    states = "1 or # for lit, 0 or . for dark" if mod == 2 else f"0 to {mod - 1}"
    expected = f"{states}, or {HOLE} for a hole; for lights with more than {mod} states, give mod"
    return Legend(drawn | {HOLE: mod}, numbers=range(mod), blanks="", expected=expected)
