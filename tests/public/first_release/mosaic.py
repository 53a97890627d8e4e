"""The first release's tutorial, which is written without typed fields."""

from dataclasses import dataclass

from puzzlekit import Cell, Grid, Puzzle, Scene, hookimpl
from puzzlekit.formats import Board, Legend, checked_clues, read_board, write_board

CELLS = Legend(numbers=range(10), blanks=".")


@dataclass(frozen=True)
class Mosaic(Puzzle):
    """Shade cells so that each number counts the shaded ones among its own cell and the eight round it."""

    rows: int
    cols: int
    clues: tuple[tuple[Cell, int], ...]

    def declare(self, model):
        grid = Grid(self.rows, self.cols)
        shaded = model.answer("cells", grid.shape)
        clued = [cell for cell, _ in self.clues]
        seen = shaded[clued] + shaded[grid.neighbours(clued, diagonal=True)].sum(axis=1)
        model.rule("the block round {} has {} shaded", seen == [number for _, number in self.clues], each=self.clues)

    @classmethod
    def example(cls):
        return cls(3, 3, ((Cell(0, 0), 4), (Cell(1, 1), 5), (Cell(1, 2), 2), (Cell(2, 1), 3)))

    @classmethod
    def read(cls, text):
        board = read_board(text, CELLS)
        return cls(*board.shape, tuple(board.items()))

    def write(self):
        return write_board(Board.sparse((self.rows, self.cols), self.clues), CELLS)

    def __post_init__(self):
        object.__setattr__(self, "clues", checked_clues(self.clues, (self.rows, self.cols), range(10)))

    def draw(self, answer):
        return Scene(self.rows, self.cols).clues(self.clues).shading(answer)

    @classmethod
    def propose(cls, chance, *, rows: int = 6, cols: int = 6):
        grid = Grid(rows, cols)
        picture = {cell for cell in grid if chance.fraction() < 0.5}
        blocks = zip(grid, grid.neighbours(diagonal=True), strict=False)
        return cls(rows, cols, tuple((cell, len(picture & {cell, *others})) for cell, others in blocks))


@hookimpl
def puzzlekit_puzzles():
    return [Mosaic]
