"""A new board: the goal, with some random presses undone."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import Chance, Grid, InputError, count
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out.goals import is_reached
from puzzlekit_plugins.classics.lights_out.hints import after

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut


def scrambled(blank: "LightsOut", chance: Chance, difficulty: str) -> "LightsOut | None":
    """The presses only aim at the level, since a shorter way back may exist. None if they cancel out."""
    if blank.lights.size > limits.GENERAL_VARIABLES:
        raise InputError(f"that is past the limit: a generated board has at most {limits.GENERAL_VARIABLES:,} lights")
    state = chance.pick(range(blank.mod)) if blank.same else 0
    even = np.where(Grid(*blank.shape).mask(blank.holes), 0, state)
    solved = replace(blank, lights=even if blank.target_board is None else blank.target_board)
    pressable = solved.pressable()
    size = len(solved.buttons) if solved.buttons and pressable is None else solved.lights.size
    buttons = range(size) if pressable is None else np.flatnonzero(pressable).tolist()
    independent = len(buttons) - math.log(count(solved, "elimination").count or 1, solved.mod)

    medium, hard = solved.bands
    least, most = {"easy": (medium / 2, medium), "medium": (medium, hard), "hard": (hard, 2 * hard - medium)}[
        difficulty
    ]
    left = max(
        1, int((least + (most - least) * chance.fraction()) * independent * (solved.mod - 1) + chance.fraction())
    )
    presses = np.zeros(size, np.int64)
    for button in chance.shuffled(buttons):
        presses[button] = times = min(left, chance.pick(range(1, solved.mod)))
        if not (left := left - times):
            break
    puzzle = after(solved, -presses % solved.mod)
    return None if is_reached(puzzle) else puzzle
