"""Light chasing: the way to solve any board by hand, with the table that it needs worked out for this size."""

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import linalg
from puzzlekit_plugins.classics.lights_out.wiring import Lights

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut

Reach = tuple[tuple[int, int, int], ...]

TRIED = 2**12
"""The most ways to press the first row that are all tried."""
LISTED = 64
"""The most lines in a table."""


def method(puzzle: "LightsOut") -> tuple[str, ...]:
    """Nothing, unless the only light that a press changes in the rows above it is the one just above, by 1."""
    matrix = puzzle.matrix()
    if not isinstance(matrix, linalg.Stencil) or matrix.wrap or puzzle.rows < 2 or puzzle.same:
        return ()
    if [each for each in matrix.reach if each[0] < 0] != [(-1, 0, 1)]:
        return ()
    wrong = "differs from the target" if puzzle.target is not None else "is not 1" if puzzle.from_one else "is lit"
    until = "" if puzzle.mod == 2 else ", until it is right"
    lines = [
        f"Light chasing solves any {puzzle.rows}×{puzzle.cols} board that can be solved, if not in the fewest presses.",
        f"Go down the rows, and under each light that {wrong}, press the next row{until}. Only the last row is left.",
    ]
    if puzzle.from_one:
        lines.append("In the last rows below, a light is written as the number of steps that it is past its goal.")
    if puzzle.cols > LISTED:
        return (*lines, "Some presses in the first row and a second chase clear that; their table is too wide to show.")
    dark = np.zeros((puzzle.cols, *puzzle.shape), np.int64)
    effects = chased(dark, np.eye(puzzle.cols, dtype=np.int64), matrix.reach, puzzle.mod)
    start = -puzzle.needed().astype(np.int64) % puzzle.mod
    (own,) = chased(start[None], np.zeros((1, puzzle.cols), np.int64), matrix.reach, puzzle.mod)
    lines += _table(effects, puzzle.mod) or _summary(effects, puzzle.mod)
    if not own.any():
        return (*lines, "On this board one chase is enough.")
    first = linalg.solve(effects.T, -own % puzzle.mod, modulus=puzzle.mod).particular
    assert first is not None
    first = _fewest(effects, puzzle.mod).get(tuple(own.tolist()), first)
    return (*lines, f"On this board the chase leaves {_row(own, puzzle.mod)}, so press {_row(first, puzzle.mod)}.")


def chased(boards: Lights, first_rows: Lights, reach: Reach, mod: int) -> Lights:
    """The last row of each board, after its presses in the first row and then a chase."""
    _, rows, cols = boards.shape
    margin = max(max(abs(down), abs(right)) for down, right, _ in reach)
    lights, presses = np.pad(boards, ((0, 0), (margin, margin), (margin, margin))), first_rows
    for row in range(margin, margin + rows):
        for down, right, weight in reach:
            lights[:, row + down, margin + right : margin + right + cols] += weight * presses
        presses = -lights[:, row, margin:-margin] % mod
    return -presses % mod


def _fewest(effects: Lights, mod: int) -> dict[tuple[int, ...], Lights]:
    """For each last row that can be cleared, the fewest presses in the first row that do it. Empty if too many."""
    if mod ** len(effects) > TRIED:
        return {}
    ways = np.array(sorted(product(range(mod), repeat=len(effects)), key=sum, reverse=True))
    return dict(zip(map(tuple, (-ways @ effects % mod).tolist()), ways, strict=True))


def _table(effects: Lights, mod: int) -> list[str]:
    fewest = _fewest(effects, mod)
    if len(fewest) == 1:
        return ["On a board of this size the last row is then always right, or else there is no solution."]
    if not 0 < len(fewest) <= LISTED:
        return []
    pairs = [(_row(np.array(left), mod), _row(fewest[left], mod)) for left in sorted(fewest) if any(left)]
    others = [] if len(fewest) == mod ** len(effects) else ["Any other last row means that there is no solution."]
    opening = "Look up that row, press the first row as the table says, and chase again."
    return [opening, *_columns(("last row", "press in the first row"), pairs), *others]


def _summary(effects: Lights, mod: int) -> list[str]:
    """The effects add up, so a line for each column stands for the whole table."""
    width, units = len(effects), np.eye(len(effects), dtype=np.int64)
    solved = [linalg.solve(effects.T, -unit % mod, modulus=mod).particular for unit in units]
    pairs = [(_row(unit, mod), _row(way, mod)) for unit, way in zip(units, solved, strict=True) if way is not None]
    if len(pairs) == width:
        opening = f"For each light left in it, add up the presses below, mod {mod}. Make those, and chase again."
        return [opening, *_columns(("last row", "press in the first row"), pairs)]
    pairs = [(_row(-effect % mod, mod), _row(unit, mod)) for effect, unit in zip(effects, units, strict=True)]
    return [
        f"Find last rows below that add up to it, mod {mod}. Make all their presses, and chase again.",
        *_columns(("last row", "press in the first row"), pairs),
        "A last row that is no such sum means that there is no solution.",
    ]


def _columns(heading: tuple[str, str], pairs: list[tuple[str, str]]) -> list[str]:
    width = max(len(left) for left, _ in (heading, *pairs))
    return [f"  {left:<{width}}   {right}" for left, right in (heading, *pairs)]


def _row(values: Lights, mod: int) -> str:
    return (" " if mod > 10 else "").join(map(str, values.tolist()))
