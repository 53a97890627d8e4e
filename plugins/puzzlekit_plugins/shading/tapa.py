"""Tapa."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from puzzlekit import Cell, Expr, InputError, Model, PencilPuzzle, answers, codes, connected, fields, runs_around

# A link numbers the clues of two, three and four digits in turn, from a0 in base 36. In those, 0 is a question mark.
GROUPS = [group for size, top in ((2, 5), (3, 3), (4, 1)) for group in product(["?", *range(1, top + 1)], repeat=size)]
CLUE_OF: dict[str, tuple[Any, ...]] = {np.base_repr(at, 36).lower(): group for at, group in enumerate(GROUPS, 360)}
CLUE_OF |= {str(digit): (digit,) for digit in range(9)} | {"9": (1, 1, 1, 1), ".": ("?",)}
TOKEN_OF = {clue: token for token, clue in CLUE_OF.items()}


def _token(clue: tuple[Any, ...]) -> str:
    if clue not in TOKEN_OF:
        raise InputError(f"a link cannot hold the clue {''.join(map(str, clue))}; convert to text or json")
    return TOKEN_OF[clue]


class Tapa(PencilPuzzle):
    """Shade cells that have no clue, to make one connected wall with no 2×2 block.

    A clue gives the lengths of the runs of shaded cells among the eight round it, in any order. A ? is any length.
    """

    clues = fields.Digits(range(9))
    answer = answers.Shading(outside=clues)

    example_text = "https://puzz.link/p?tapa/10/10/la8i23g6k2kagl7hagqalha9n5jafgabs5g7g6haeq1"
    bands = (1, 2)
    puzzlink = codes.PuzzLink("tapa", codes.Tokens(clues, "[0-9.]|[a-c][0-9a-z]|d[0-7]", CLUE_OF.get, _token, "g"))

    def rules(self, model: Model, shaded: Expr) -> None:
        blocks = self.grid.blocks(2, 2)
        model.rule(_has_runs, runs_around(shaded, self.clues), each=self.clues)
        model.rule("the 2×2 block at {} is not all shaded", ~shaded[blocks].all(axis=1), each=blocks)
        model.rule("the shaded cells are all in one piece", connected(shaded))
        model.rule("some cell is shaded", shaded.any())


def _has_runs(cell: Cell, lengths: Sequence[object]) -> str:
    runs = f"runs of {', '.join(map(str, lengths[:-1]))} and" if lengths[1:] else "one run of"
    return (
        f"the shaded cells round {cell} make {runs} {lengths[-1]}"
        if any(lengths)
        else f"nothing round {cell} is shaded"
    )
