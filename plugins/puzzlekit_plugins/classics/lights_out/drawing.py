"""The board with its presses, and the reason why a board has no solution."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import Answer, Cell, Grid, Scene
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out import goals
from puzzlekit_plugins.classics.lights_out.wiring import Lights

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut

NAMED = 40
"""Cells or buttons past this many are not listed in a caption."""
REACH = {
    "diagonals": "its light and the four at its corners",
    "square": "its light and all eight round it",
    "neighbours": "the four lights beside it, but not its own",
    "lines": "its whole row and column",
}


def board(puzzle: "LightsOut", answer: Answer) -> Scene:
    presses = answer["presses"]
    if presses.ndim == 2:
        scene = _lamps(puzzle, Scene(*puzzle.shape)).presses(answer)
        if puzzle.holes:
            scene.holes(puzzle.holes)
    else:
        scene = _beside(puzzle, answer)
    scene.caption(*_own_rules(puzzle))
    if (target := puzzle.target_board) is not None and target.size <= 4 * NAMED:
        gap = " " if puzzle.mod + puzzle.from_one > 10 else ""
        scene.caption(f"Target: {'/'.join(gap.join(map(str, row)) for row in (target + puzzle.from_one).tolist())}")
    return scene


def _lamps(puzzle: "LightsOut", scene: Scene) -> Scene:
    effects = puzzle.matrix() if puzzle.same else None
    return scene.lamps(puzzle.lights, puzzle.mod, first=int(puzzle.from_one), effects=effects)


def _own_rules(puzzle: "LightsOut") -> Iterator[str]:
    """How this board departs from the classic rules, which a sheet prints above it."""
    if puzzle.buttons:
        listed = sum(1 + len(changes) for _, changes in puzzle.buttons) <= 2 * NAMED
        wired = "; ".join(f"{name}: {' '.join(map(str, changes))}" for name, changes in puzzle.buttons if listed)
        yield f"Here each button changes its own set of lights.{' ' * listed}{wired}"
    elif puzzle.pattern in REACH:
        yield f"Here a press changes {REACH[puzzle.pattern]}."
    elif puzzle.pattern != "cross":
        stencil = puzzle.pattern if len(puzzle.pattern) <= 4 * NAMED else "of this puzzle"
        yield f"Here a press changes the lights round it by the stencil {stencil}."
    if puzzle.from_one:
        yield f"A press adds 1 to a light, and {puzzle.mod} goes back to 1."
    elif puzzle.mod > 2:
        yield f"A press adds 1 to a light, and {puzzle.mod - 1} goes back to 0, which is off."
    if puzzle.torus:
        yield "Opposite edges are joined."
    if puzzle.same:
        yield "Here the aim is to bring all the lights to any one state."
    elif puzzle.target is not None:
        yield "Here the aim is the target, not a dark board."
    elif puzzle.from_one:
        yield "Here the aim is to have all the lights at 1."


def _beside(puzzle: "LightsOut", answer: Answer) -> Scene:
    """The buttons stand in a row under the lights."""
    names, row = [name for name, _ in puzzle.buttons], puzzle.rows + 1
    scene = _lamps(puzzle, Scene(row + 1, max(puzzle.cols, len(names)))).presses(answer, at=(row, 0))
    gaps = np.ones((scene.rows, scene.cols), bool)
    gaps[: puzzle.rows, : puzzle.cols], gaps[row, : len(names)] = Grid(*puzzle.shape).mask(puzzle.holes), False
    scene.holes(gaps).margin("bottom", [*names, *[None] * (scene.cols - len(names))])
    pressed = [(name, times) for name, times in zip(names, answer["presses"].filled(0).tolist(), strict=True) if times]
    if 0 < len(pressed) <= NAMED:
        scene.caption(f"Press {', '.join(name if times == 1 else f'{name} {times} times' for name, times in pressed)}.")
    return scene


def no_solution(puzzle: "LightsOut", answer: Answer, weights: Lights) -> Scene:
    """No press changes a certain weighted total of the lights, and it is not yet what it must end as."""
    weights = goals.light_weights(puzzle, weights)
    count = int(np.count_nonzero(weights))
    if weights.size > limits.DRAWN_CELLS:
        return (
            Scene(*puzzle.shape).shading({"cells": np.ma.asarray(weights != 0)}).caption(*_why(puzzle, count, "shaded"))
        )
    cells = [Cell(*at) for at in np.argwhere(weights).tolist()]
    scene = board(puzzle, answer).highlight(cells, "reason").caption(*_why(puzzle, count, "marked"))
    if puzzle.mod > 2:
        scene.corners({cell: f"×{weights[cell]}" for cell in cells})
    if count <= NAMED:
        scene.caption(", ".join(f"{weights[cell]}×{cell}" if puzzle.mod > 2 else str(cell) for cell in cells))
    return scene


def reason(puzzle: "LightsOut", weights: Lights) -> list[str]:
    """The same in words alone."""
    weights = goals.light_weights(puzzle, weights)
    marked = np.argwhere(weights)
    names = [
        f"{weights[row, col]}×" * (puzzle.mod > 2) + str(Cell(row, col)) for row, col in marked[: 25 * NAMED].tolist()
    ]
    more = f" and {len(marked) - len(names):,} more" if len(marked) > len(names) else ""
    return [" ".join(_why(puzzle, len(marked), "marked")), f"The marked lights: {', '.join(names)}{more}."]


def _why(puzzle: "LightsOut", count: int, marked: str) -> list[str]:
    lights = f"the {count:,} {marked} lights" if count > 1 else f"the {marked} light"
    if puzzle.mod == 2:
        wrong = (
            "differ from the target"
            if puzzle.target_board is not None
            else "are at 2"
            if puzzle.from_one
            else "are lit"
        )
        ending = ", where a board in one state has none or all of them" if puzzle.same else ""
        return [f"Every press changes an even number of {lights},", f"but an odd number of them {wrong}{ending}."]
    goal = "the target's" if puzzle.target is not None else "that of a board of 1s" if puzzle.from_one else "0"
    goal = "that of any board in one state" if puzzle.same else goal
    return [
        f"Add up {lights}, each times its weight. Every press changes that total by a multiple of {puzzle.mod},",
        f"but the total differs from {goal} by something else.",
    ]
