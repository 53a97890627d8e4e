"""Suguru, also sold as Tectonic: a whole plugin in one file."""

from typing import Self

from puzzlekit import Chance, Expr, Grid, Model, PencilPuzzle, all_different, answers, fields, permutation


class Suguru(PencilPuzzle):
    """Fill each region of k cells with 1 to k. Equal numbers never touch, not even at a corner."""

    regions = fields.Rooms()
    givens = fields.Givens()
    answer = answers.Numbers(regions)
    example_text = "....3./4...2./.....1/....../5.3.../..1...; regions: AABBCC/ABBBCC/ADDEEC/ADDEEF/GGGEHF/GGHHHF"

    def rules(self, model: Model, cells: Expr) -> None:
        for region in self.grid.regions(self.regions):
            name, k = f"the region at {region[0]}", len(region)
            model.rule(f"{name} holds each of 1 to {k}", permutation(cells[region], range(1, k + 1)), subject=name)
        pairs = self.grid.pairs(diagonal=True)
        model.rule("{} differs from {}, which it touches", all_different(cells[pairs], axis=1), each=pairs)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 6, cols: int = 6) -> Self | None:
        grid = Grid(rows, cols)
        return chance.filled(cls(rows, cols, grid.labels(grid.random_cages(chance, sizes=[4, 5, 5, 5, 5]))))
