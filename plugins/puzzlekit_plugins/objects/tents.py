"""Tents."""

from typing import Self

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, Placements, answers, codes, fields

CELLS_A_TENT = 5


class Tents(PencilPuzzle):
    """Give each tree a tent of its own, in a cell that shares a side with it. Tents never touch, not even at a corner.

    A number counts the tents in its row or its column.
    """

    trees = fields.Cells("T♣", "tree")
    counts = fields.Margins(range(501), sides=("top", "left"), blanks=".-_?")
    answer = answers.Symbols("tent", outside=trees)

    known_as = ("Tents and Trees",)
    example_text = "10x10:cgdacde_epa_cheeaa_ce,3,1,2,1,3,2,0,4,0,4,1,4,1,3,1,1,3,1,2,3"
    tatham = codes.Tatham("tents", codes.Gaps(trees), codes.CommaNumbers(counts), least=4)
    puzzlink = codes.PuzzLink("tents", codes.HexNumbers(counts), codes.Marks(trees))
    droppable = ()
    bands = (1, 1.6)

    def rules(self, model: Model, tents: Expr) -> None:
        grid, pairs = self.grid, self.grid.pairs(diagonal=True)
        model.rule(_line_has, tents[self.counts.lines].sum(axis=1) == self.counts.values, each=self.counts)
        model.rule("{} and {} touch, so they are not both tents", tents[pairs].sum(axis=1) <= 1, each=pairs)
        pitches = Placements.beside(grid, self.trees, "tent")
        cover = pitches.fill(model, tents, "a tent at {} belongs to one tree", "no tree beside it needs one")
        cover.one_each("the tree at {} has one tent of its own", self.trees)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Self:
        grid, trees, tents = Grid(rows, cols), set[Cell](), set[Cell]()
        for cell in chance.shuffled(grid):
            touches = any(max(abs(cell.row - row), abs(cell.col - col)) <= 1 for row, col in tents)
            free = sorted(set(grid.beside(cell)) - trees)
            if free and not touches and cell not in trees and len(tents) * CELLS_A_TENT < rows * cols:
                tents.add(cell)
                trees.add(chance.pick(free))
        sums = {"top": grid.mask(tents).sum(axis=0), "left": grid.mask(tents).sum(axis=1)}
        return cls(rows, cols, trees, [(side, *each) for side in sums for each in enumerate(sums[side].tolist())])


def _line_has(line: str, tents: int) -> str:
    return f"{line} has {tents or 'no'} tent{'' if tents == 1 else 's'}"
