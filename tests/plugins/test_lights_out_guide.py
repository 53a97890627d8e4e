import re

import numpy as np
import pytest

from puzzlekit_plugins.classics.lights_out import LightsOut

ROWS, COLS = np.indices((5, 5))


def press(lights, row, col):
    lights ^= abs(ROWS - row) + abs(COLS - col) <= 1


def chase(lights):
    for row, col in np.ndindex(4, 5):
        if lights[row, col]:
            press(lights, row + 1, col)


@pytest.mark.parametrize("col", range(5))
def test_the_rule_for_chasing_clears_the_board(col):
    """The method is linear, and chasing turns any scramble into presses in the top row, so these five cover all."""
    rules = re.findall(r"((?:r1c\d(?: and )?)+) if r5c(\d) is on", LightsOut.guide["Chasing the lights"])
    lights = np.zeros((5, 5), bool)
    press(lights, 0, col)
    chase(lights)
    for buttons in [buttons for buttons, lit in rules if lights[4, int(lit) - 1]]:
        for top in re.findall(r"c(\d)", buttons):
            press(lights, 0, int(top) - 1)
    chase(lights)
    assert not lights.any()
