"""Suguru, also sold as Tectonic: a whole plugin in one file."""

from dataclasses import dataclass
from typing import Self

from puzzlekit import Answer, Cell, Chance, Grid, Model, Puzzle, Scene, all_different, formats, permutation

NUMBERS = range(1, 10)
CELLS = formats.Legend(numbers=NUMBERS, blanks=".0")


@dataclass(frozen=True)
class Suguru(Puzzle):
    """Fill each region of k cells with 1 to k. Equal numbers never touch, not even at a corner."""

    rows: int
    cols: int
    regions: tuple[tuple[int, ...], ...]
    givens: tuple[tuple[Cell, int], ...] = ()

    def __post_init__(self) -> None:
        shape = self.rows, self.cols
        object.__setattr__(self, "regions", formats.checked_regions(self.regions, shape))
        object.__setattr__(self, "givens", formats.checked_clues(self.givens, shape, NUMBERS))

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        regions, pairs = grid.regions(self.regions), grid.pairs(diagonal=True)
        cells = model.answer("cells", grid.shape, range(1, max(map(len, regions)) + 1), given=self.givens)
        for region in regions:
            k = len(region)
            model.rule(f"the region at {region[0]} holds each of 1 to {k}", permutation(cells[region], range(1, k + 1)))
        model.rule("{} differs from {}, which it touches", all_different(cells[pairs], axis=1), each=pairs)

    @classmethod
    def example(cls) -> Self:
        return cls.read("....3./4...2./.....1/....../5.3.../..1...; regions: AABBCC/ABBBCC/ADDEEC/ADDEEF/GGGEHF/GGHHHF")

    @classmethod
    def read(cls, text: str) -> Self:
        parts = formats.read_parts(text, sections=["regions"])
        board = formats.read_board(parts["board"], CELLS)
        return cls(*board.shape, formats.read_regions(parts["regions"], shape=board.shape), tuple(board.items()))

    def write(self) -> str:
        board = formats.write_board(formats.Board.sparse((self.rows, self.cols), self.givens), CELLS)
        return formats.write_parts({"board": board, "regions": formats.write_regions(self.regions)})

    def draw(self, answer: Answer) -> Scene:
        return Scene(self.rows, self.cols).regions(self.regions).digits(answer)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 6, cols: int = 6) -> Self | None:
        grid = Grid(rows, cols)
        return chance.filled(cls(rows, cols, grid.labels(grid.random_cages(chance, sizes=[4, 5, 5, 5, 5]))))
