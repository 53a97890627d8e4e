"""The typed form: a board, and any of `mod:`, `torus:`, `pattern:`, `from-one:`, `target:` and `buttons:`."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit import Cell, Grid, InputError, formats
from puzzlekit.formats import Legend, Record, read_board, read_lines, read_number, write_board
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out import ambiguous_input, wiring
from puzzlekit_plugins.classics.lights_out.buttons import SECTIONS, SETTINGS, read_buttons, write_buttons
from puzzlekit_plugins.classics.lights_out.wiring import Lights, Shape

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut

HOLE = "~"
_SAME = re.compile(r'[\s,;"]*same[\s,;"]*(?:#.*\s*)*', re.IGNORECASE)
_BARE_HEADING = re.compile(r"^\s*(target|goal|buttons)[\s,;]*$", re.IGNORECASE)


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """With no colon, the heading of a part would pass for the title of the next board."""
    return formats.split_boards((number, _BARE_HEADING.sub(r"\1:", line)) for number, line in lines)


def read(
    text: str, mod: int | None, torus: bool | None, from_one: bool | None, target: str | None, buttons: str | None
) -> dict[str, Any]:
    """The puzzle's fields. An option that is given takes the place of the text's own."""
    parts = formats.read_parts(text, settings={"torus", *SETTINGS}, sections=SECTIONS)
    torus = formats.read_switch(parts.get("torus", "no")) if torus is None else torus
    if "lights" in parts and any(re.fullmatch(r"[\W\d]+", line) for _, line in read_lines(parts["board"])):
        raise InputError("there is a board and also a section called lights; keep one of them")
    ambiguous_input.check_titles(parts["board"])
    states = wiring.check_modulus(mod if mod is not None else read_number(parts.get("mod", "2")))
    board = parts.get("lights", parts["board"])
    from_one = formats.read_switch(parts.get("from-one", "no")) if from_one is None else from_one
    lights, holes = _read_lights(board, states, from_one)
    ambiguous_input.check_shape(board, lights)
    fields = {"lights": lights, "mod": states, "torus": torus, "pattern": parts.get("pattern", "cross"), "holes": holes}
    return fields | read_extras(
        lights.shape, states, from_one, target or parts.get("target"), buttons or parts.get("buttons"), holes
    )


def read_extras(
    shape: Shape, mod: int, from_one: bool, target: str | None, buttons: str | None, holes: Iterable[Cell] = ()
) -> dict[str, Any]:
    fields: dict[str, Any] = {} if buttons is None else {"buttons": read_buttons(buttons, shape)}
    fields["from_one"] = from_one
    if target is not None and _SAME.fullmatch(target):
        fields["target"] = "same"
    elif target is not None:
        try:
            fields["target"], missing = _read_lights(target, mod, from_one, shape)
        except InputError as error:
            raise InputError(f"in the target, {error.reason}", error.line if "\n" in target else None) from None
        if stray := set(missing) - set(holes):
            raise InputError(f"the target has a hole at {min(stray)}, but the board has a light there")
    return fields


def write(puzzle: "LightsOut") -> str:
    target = puzzle.target_board
    return formats.write_parts(
        {
            "mod": puzzle.mod != 2 and puzzle.mod,
            "torus": puzzle.torus,
            "pattern": puzzle.pattern != "cross" and puzzle.pattern,
            "from-one": puzzle.from_one,
            "board": _write_lights(puzzle.lights, puzzle),
            "target": puzzle.target if target is None else _write_lights(target, puzzle) + "\n",
            "buttons": bool(puzzle.buttons) and write_buttons(puzzle.buttons) + "\n",
        }
    )


def _read_lights(text: str, mod: int, from_one: bool, shape: Shape | None = None) -> tuple[Lights, tuple[Cell, ...]]:
    """The states counted from 0, with 0 at the holes, and the holes."""
    board = read_board(text, _legend(mod, from_one), shape=shape, largest=limits.LIGHTS_SIDE)
    states = board.array(dtype=np.uint8 if mod < 255 else np.int64)
    states = states - 1 if from_one else states
    if not (holes := states == mod).any():
        return states, ()
    if np.count_nonzero(holes) > limits.HOLES:
        raise InputError(f"the board is past the limit of {limits.HOLES:,} holes")
    return np.where(holes, 0, states), tuple(Cell(*at) for at in np.argwhere(holes).tolist())


def _write_lights(states: Lights, puzzle: "LightsOut") -> str:
    hole = puzzle.mod + puzzle.from_one
    if puzzle.holes or puzzle.from_one:
        states = np.where(Grid(*puzzle.shape).mask(puzzle.holes), hole, states.astype(np.int64) + puzzle.from_one)
    return write_board(states, _legend(puzzle.mod, puzzle.from_one, pictures=False), spaced=hole > 10)


def _legend(mod: int, from_one: bool, pictures: bool = True) -> Legend[int]:
    """A hole is the number after the last state."""
    if from_one:
        expected = f"1 to {mod}, or {HOLE} for a hole; for lights with more than {mod} states, give mod"
        return Legend({HOLE: mod + 1}, numbers=range(1, mod + 1), blanks="", expected=expected)
    drawn = dict.fromkeys([*"#*■█●", "true"], 1) | dict.fromkeys([*".□○·", "false"], 0) if pictures else {}
    states = "1 or # for lit, 0 or . for dark" if mod == 2 else f"0 to {mod - 1}"
    expected = f"{states}, or {HOLE} for a hole; for lights with more than {mod} states, give mod"
    expected += "" if mod == 2 else ", and for states that start at 1, give from-one"
    return Legend(drawn | {HOLE: mod}, numbers=range(mod), blanks="", expected=expected)
