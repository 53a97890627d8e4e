from dataclasses import replace
from itertools import combinations_with_replacement

from puzzlekit import Grid, PencilPuzzle, Placements, answers, fields


class Dominosa(PencilPuzzle):
    """Divide the board into dominoes, so that each pair of numbers is on just one of them."""

    numbers = fields.NumberGrid(range(20))
    answer = answers.Borders()
    example_text = "10100/22322/31103/01332"

    def rules(self, model, borders):
        places = Placements.polyominoes(self.grid, 2)
        cover = places.divide(model, borders, "domino")
        shown = [tuple(sorted(self.numbers[row][col] for row, col in cells)) for cells in places]
        for pair in combinations_with_replacement(range(self.rows), 2):
            used = cover.chosen[[at for at, each in enumerate(shown) if each == pair]].sum()
            model.rule("there is just one domino {}-{}", used == 1, each=[pair])

    @classmethod
    def propose(cls, chance, *, n: int = 4):
        grid = Grid(n + 1, n + 2)
        pairs = chance.shuffled(combinations_with_replacement(range(n + 1), 2))
        if not (tiles := grid.random_tiling(chance, 2)):
            return None
        halves = (half for pair in pairs for half in chance.shuffled(pair))
        shown = {cell: next(halves) for tile in tiles for cell in tile}
        return cls(*grid.shape, [[shown[row, col] for col in range(grid.cols)] for row in range(grid.rows)])

    def mend(self, chance, solution, rival):
        """Exchange a domino that is in doubt with any other."""
        first, *others = chance.pieces_in_doubt(solution, rival)
        numbers = [list(row) for row in self.numbers]
        for (a, b), (c, d) in zip(first, chance.shuffled(chance.pick(others)), strict=True):
            numbers[a][b], numbers[c][d] = numbers[c][d], numbers[a][b]
        return replace(self, numbers=numbers)
