"""Read a loop that a player has drawn in text, at any scale, with + or a dot at every corner."""

import re
from itertools import pairwise

import numpy as np

from puzzlekit import InputError

Edges = list[list[int | None]]

_DOT = re.compile("[+·•o*┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╭╮╰╯]")


def read_loop(text: str, rows: int, cols: int) -> dict[str, Edges]:
    raise InputError("give the loop as JSON")
