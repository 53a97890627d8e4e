"""Slitherlink, which Simon Tatham calls Loopy."""

from typing import Self

from puzzlekit import Chance, Grid, Model, PencilPuzzle, answers, codes, fields


class Slitherlink(PencilPuzzle):
    """Join the dots to make one loop that never crosses or touches itself.

    A number tells how many sides of its cell are part of the loop.
    """

    clues = fields.Numbers(range(5), blanks=".-_?")
    answer = answers.Edges()

    known_as = ("Loopy", "Fences", "Loop the Loop")
    example_text = "3.3.12./212..3./.2..22./2.2.1.2/.22..3./.2..222/.23.1.2"
    tatham = codes.Tatham(
        "loopy", codes.Characters(clues, "01234"), flags={"t": "0"}, refused={"t": "tiling t{}"}, least=3
    )
    puzzlink = codes.PuzzLink(
        "slither slitherlink", codes.SmallNumbers(clues), refused={"f": "the loop must visit every dot"}
    )
    symmetric = True
    bands = (1.65, 3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        sides = lines.sides[self.grid.mask(self.clues.cells)].sum(axis=1)
        model.rule("the loop takes {1} of the sides of {0}".format, sides == self.clues.values, each=self.clues)
        lines.form_one_loop(model)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 7, cols: int = 7) -> Self:
        grid = Grid(rows, cols)
        across, down = grid.random_loop(chance)
        sides = across[:-1] + across[1:] + down[:, :-1] + down[:, 1:]
        return cls(rows, cols, [(cell, int(sides[cell])) for cell in grid])
