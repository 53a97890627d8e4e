"""Light chasing: the way to solve any board by hand, with the table that it needs worked out for this size."""

from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from puzzlekit import Scene, linalg
from puzzlekit_plugins.classics.lights_out.wiring import Lights

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut

Reach = tuple[tuple[int, int, int], ...]

TRIED = 2**12
"""The most ways to press the first row that are all tried."""
LISTED = 64
"""The most lines in a table."""
DRAWN = 16
"""The most lines in a picture of one."""


class Table(NamedTuple):
    opening: str
    pairs: list[tuple[Lights, Lights]]
    """Each last row, with the presses in the first row that clear it."""
    closing: tuple[str, ...] = ()


def method(puzzle: "LightsOut") -> tuple[str, ...]:
    """The method in words, with its table. It is empty if this board cannot be chased."""
    if not (reach := _reach(puzzle)):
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
    effects = _effects(puzzle, reach)
    start = -puzzle.needed().astype(np.int64) % puzzle.mod
    (own,) = chased(start[None], np.zeros((1, puzzle.cols), np.int64), reach, puzzle.mod)
    lines += _written(_table(effects, puzzle.mod, LISTED) or _summary(effects, puzzle.mod), puzzle.mod)
    if not own.any():
        return (*lines, "On this board one chase is enough.")
    first = linalg.solve(effects.T, -own % puzzle.mod, modulus=puzzle.mod).particular
    assert first is not None
    first = _fewest(effects, puzzle.mod).get(tuple(own.tolist()), first)
    return (*lines, f"On this board the chase leaves {_row(own, puzzle.mod)}, so press {_row(first, puzzle.mod)}.")


def pictures(puzzle: "LightsOut") -> list[tuple[str, Scene]]:
    """The table, drawn: each last row on the left, and its presses on the right."""
    if not (reach := _reach(puzzle)) or puzzle.cols > DRAWN or puzzle.target is not None:
        return []
    effects, cols = _effects(puzzle, reach), puzzle.cols
    table = _table(effects, puzzle.mod, DRAWN) or _summary(effects, puzzle.mod)
    scene = Scene(max(1, 2 * len(table.pairs) - 1), 2 * cols + 1, "boxes")
    lights, presses, gaps = np.zeros((3, scene.rows, scene.cols), np.int64)
    gaps[1::2], gaps[:, cols] = 1, 1
    for at, (left, pressed) in enumerate(table.pairs or [(np.zeros(cols), np.zeros(cols))]):
        lights[2 * at, :cols], presses[2 * at, cols + 1 :] = left, pressed
    scene.lamps(lights, puzzle.mod, first=int(puzzle.from_one)).presses({"presses": np.ma.asarray(presses)})
    sides = "The last row is on the left, and the presses for the first row are on the right."
    said = [f"Chasing on {puzzle.rows}×{cols}.", *[sides] * bool(table.pairs), table.opening, *table.closing]
    return [(" ".join(said), scene.holes(gaps.astype(bool)))]


def _reach(puzzle: "LightsOut") -> Reach:
    """What a press changes, or nothing unless the only light above it that it changes is the one just above, by 1."""
    matrix = puzzle.matrix()
    if not isinstance(matrix, linalg.Stencil) or matrix.wrap or puzzle.rows < 2 or puzzle.same:
        return ()
    return tuple(matrix.reach) if [each for each in matrix.reach if each[0] < 0] == [(-1, 0, 1)] else ()


def _effects(puzzle: "LightsOut", reach: Reach) -> Lights:
    """The last row that each press in the first row leaves."""
    dark = np.zeros((puzzle.cols, *puzzle.shape), np.int64)
    return chased(dark, np.eye(puzzle.cols, dtype=np.int64), reach, puzzle.mod)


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


def _table(effects: Lights, mod: int, most: int) -> Table | None:
    fewest = _fewest(effects, mod)
    if len(fewest) == 1:
        return Table("On a board of this size the last row is then always right, or else there is no solution.", [])
    if not 0 < len(fewest) <= most:
        return None
    pairs = [(np.array(left), fewest[left]) for left in sorted(fewest) if any(left)]
    others = () if len(fewest) == mod ** len(effects) else ("Any other last row means that there is no solution.",)
    return Table("Look up that row, press the first row as the table says, and chase again.", pairs, others)


def _summary(effects: Lights, mod: int) -> Table:
    """The effects add up, so a line for each column stands for the whole table."""
    units = np.eye(len(effects), dtype=np.int64)
    solved = [linalg.solve(effects.T, -unit % mod, modulus=mod).particular for unit in units]
    pairs = [(unit, way) for unit, way in zip(units, solved, strict=True) if way is not None]
    if len(pairs) == len(effects):
        opening = f"For each light left in it, add up the presses below, mod {mod}. Make those, and chase again."
        return Table(opening, pairs)
    return Table(
        f"Find last rows below that add up to it, mod {mod}. Make all their presses, and chase again.",
        [(-effect % mod, unit) for effect, unit in zip(effects, units, strict=True)],
        ("A last row that is no such sum means that there is no solution.",),
    )


def _written(table: Table, mod: int) -> list[str]:
    rows = [(_row(left, mod), _row(presses, mod)) for left, presses in table.pairs]
    rows = [("last row", "press in the first row"), *rows] if rows else []
    width = max((len(left) for left, _ in rows), default=0)
    return [table.opening, *(f"  {left:<{width}}   {right}" for left, right in rows), *table.closing]


def _row(values: Lights, mod: int) -> str:
    return (" " if mod > 10 else "").join(map(str, values.tolist()))
