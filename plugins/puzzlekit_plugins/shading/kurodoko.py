"""Kurodoko, which Simon Tatham calls Range."""

from typing import Any

from puzzlekit import Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, connected, fields, sees

KEPT = 0.75  # the share of a full scatter of shaded cells that stays, which leaves longer lines of sight


class Kurodoko(PencilPuzzle):
    """Shade cells so that each number counts the cells that it sees, itself included.

    A number sees along its row and its column as far as a shaded cell, and is never shaded. Shaded cells never share a
    side, and the unshaded cells are all in one piece.
    """

    clues = fields.Numbers(range(1, 1000), unknown=True)
    answer = answers.Shading(outside=clues)

    known_as = ("Kuromasu", "Range", "Where is Black Cells")
    example_text = "9x9:b8d8_2f10i10b4e8a3g7a5e11b5i9f9_11d9b"
    tatham = codes.Tatham("range", codes.Decimals(clues), most=64)
    puzzlink = codes.PuzzLink("kurodoko", codes.HexNumbers(clues))
    symmetric = True
    bands = (1.6, 2.5)

    def rules(self, model: Model, shaded: Expr) -> None:
        known, pairs = self.clues.known, self.grid.pairs()
        model.rule("{} sees {} cells", sees(~shaded, known, itself=True), each=known)
        model.rule("{} and {} are not both shaded", shaded[pairs].sum(axis=1) <= 1, each=pairs)
        model.rule("the unshaded cells are all in one piece", connected(~shaded))
        model.rule("some cell is shaded", shaded.any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 9, cols: int = 9) -> Any:
        grid = Grid(rows, cols)
        shaded = {cell for cell in grid.random_scatter(chance) if chance.fraction() < KEPT}
        places = [cell for cell in grid if shaded.isdisjoint((cell, grid.opposite(cell)))]
        return cls(rows, cols, [(cell, len(grid.seen_from(cell, shaded))) for cell in places])
