"""Slant, also called Gokigen Naname."""

import numpy as np

from puzzlekit import Cell, Expr, Grid, Model, PencilPuzzle, acyclic, answers, at_corners, codes, fields, stack


class Slant(PencilPuzzle):
    """Draw a diagonal in every cell, so that the diagonals close no loop.

    A number on a corner tells how many diagonals end there.
    """

    clues = fields.Corners(range(5), unknown=True)
    answer = answers.Symbols(["backslash", "slash"])

    known_as = ("Gokigen Naname",)
    example_text = "8x8:0111b0d1a2a3201b22d2a2g2a2a3a2b41a1a4d24a12a0a1a1a2g1b0a"
    tatham = codes.Tatham("slant", codes.Characters(clues, "01234"), least=2)
    puzzlink = codes.PuzzLink(
        "gokigen", codes.SmallNumbers(clues), flags={"c": None}, refused={"d": "the old encoding"}
    )

    def rules(self, model: Model, slash: Expr) -> None:
        clues = self.clues.known
        # The cells at the top left and bottom right of a corner touch it with a backslash, and the others with a slash.
        touching = slash[at_corners(self.grid, clues.cells)] * [-1, 1, 1, -1] + [1, 0, 0, 1]
        model.rule(self._ending_at, touching.sum(axis=1) == clues.values, each=clues)

        # A diagonal joins two corners of its cell, and parts the other two. Those on the edge all lie in one space.
        corners = Grid(self.rows + 1, self.cols + 1).blocks(2, 2).index
        falling, rising = corners[:, [0, 3]], corners[:, [1, 2]]
        space = np.pad(corners[:, 3].reshape(self.grid.shape)[:-1, :-1], 1).ravel()
        joined, parted = np.vstack([falling, rising]), space[np.vstack([rising, falling])]
        model.rule("the diagonals close no loop", acyclic(stack([~slash, slash]), joined, faces=parted))

    def _ending_at(self, corner: Cell, number: int) -> str:
        return (
            f"{number or 'no'} {'diagonals end' if number > 1 else 'diagonal ends'} at {self.grid.corner_name(*corner)}"
        )
