"""Four Cells, and with an option Five Cells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from puzzlekit import Cell, Chance, Expr, Model, PencilPuzzle, Placements, answers, codes, fields


class FourCells(PencilPuzzle):
    """Divide the board into pieces of four cells. A number tells how many sides of its cell are borders.

    The edge of the board counts as a border, and so does that of a hole. In Five Cells, the pieces have five cells.
    """

    clues = fields.Numbers(range(5), unknown=True)
    holes = fields.Cells("#X", "hole")
    five = fields.Setting(False, "Five Cells: each piece has five cells")
    answer = answers.Borders(outside=holes)

    known_as = ("Four Cells", "Five Cells", "Palisade")
    example_text = "https://puzz.link/p?fourcells/10/10/c2d3a32232a322l2c31c2a2a2e2b2b1f2d3g2b2322d3d3g"
    _sides = codes.Characters(clues, "01234", trimmed=True)
    tatham = codes.Tatham("palisade", _sides, flags={"n": (five, "4", "5")}, refused={"n": "pieces of {} cells"})
    _body = codes.Table([clues, holes], {str(count): count for count in range(5)} | {".": "?", "7": holes}, "a")
    puzzlink = codes.PuzzLink("fourcells fivecells", _body, variants={"fivecells": five})
    bands = (0.6, 1.2)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        clues, open_sides = self.clues.known, answers.Lines.within(borders).ends.sum(axis=-1)
        shapes = Placements.polyominoes(self.grid, 4 + self.five, within=0 - self.grid.mask(self.holes))
        cover = shapes.divide(model, borders, "pentomino" if self.five else "tetromino", self.holes)
        for holds in 4 - open_sides[clues.cells] == clues.values, cover.have_sides(clues.values, at=clues.cells):
            model.rule(lambda cell, count: f"{cell} has a border on {count or 'none'} of its sides", holds, each=clues)

    def refill(self, chance: Chance, cells: Sequence[Cell]) -> Self | None:
        """Cells that would be left over become holes, at the first and the last corner."""
        grid, spare = self.grid, len(cells) % (4 + self.five)
        holes = [*self.holes, *cells[: (spare + 1) // 2], *cells[len(cells) - spare // 2 :]]
        pieces = grid.random_tiling(chance, 4 + self.five, [cell for cell in cells if cell not in holes])
        clues = {cell: 4 - sum(to in piece for to in grid.beside(cell)) for piece in pieces for cell in piece}
        return replace(self, clues=(dict(self.clues) | clues).items(), holes=holes) if pieces else None
