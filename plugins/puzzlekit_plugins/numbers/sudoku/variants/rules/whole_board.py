"""Rules for the whole board, which have no marks."""

from typing import ClassVar

from puzzlekit import Expr, Model, Scene, all_different
from puzzlekit_plugins.numbers.sudoku.variants.layout import DIAGONAL, Step
from puzzlekit_plugins.numbers.sudoku.variants.places import Switch


class AntiKnight(Switch):
    """Cells that are a knight's move apart hold different numbers."""

    other_names, says = ("knight",), "{} and {} are a knight's move apart, so they differ"
    moves: ClassVar[tuple[Step, ...]] = ((1, 2), (2, 1), (1, -2), (2, -1))

    def declare(self, model: Model, cells: Expr) -> None:
        if pairs := [(a, b) for a, b in self.board.pairs(self.moves) if b not in self.board.box_of.get(a, ())]:
            first, second = (cells[list(side)] for side in zip(*pairs, strict=True))
            model.rule(self.sentence, first != second, each=pairs)


class AntiKing(AntiKnight):
    """Cells that touch at a corner hold different numbers."""

    other_names, says, moves = ("king",), "{} and {} touch at a corner, so they differ", DIAGONAL


class DisjointGroups(Switch):
    """Cells that have the same place in their boxes hold different numbers."""

    other_names = ("disjoint",)

    def declare(self, model: Model, cells: Expr) -> None:
        for number, corner in enumerate(self.board.corners, 1):
            inside = set(self.board.grid_at(corner))
            boxes = [box for box in self.board.boxes if box[0] in inside]
            for place, group in enumerate(zip(*boxes, strict=True), 1):
                name = f"place {place} of the boxes" + (f" of grid {number}" if self.board.corners[1:] else "")
                model.rule(f"{name} holds no number twice", all_different(cells[list(group)]), subject=name)


class FallingDiagonal(Switch):
    """The marked diagonal from the top left holds each number once."""

    key = "diagonal-"
    slope: ClassVar[int] = 1

    def declare(self, model: Model, cells: Expr) -> None:
        for number, (row, col) in enumerate(self.board.corners, 1):
            name = f"the {self.name.replace('-', ' ')}" + (f" of grid {number}" if self.board.corners[1:] else "")
            diagonal = cells[row : row + self.n, col : col + self.n][:: self.slope].diagonal()
            model.rule(f"{name} holds each number once", all_different(diagonal), subject=name)

    def draw(self, scene: Scene) -> None:
        for row, col in self.board.corners:
            rows = (row - 0.5, row + self.n - 0.5)[:: self.slope]
            line = [(rows[0], col - 0.5), (rows[1], col + self.n - 0.5)]
            scene.lines([line], width=0.05, colour="blue", fine=True)


class RisingDiagonal(FallingDiagonal):
    """The marked diagonal from the bottom left holds each number once."""

    key, slope = "diagonal+", -1


class NoBoxes(Switch):
    """There are no boxes: only the rows and the columns hold each number once."""

    key = ""

    def declare(self, model: Model, cells: Expr) -> None:
        """The sudoku leaves its boxes out."""
