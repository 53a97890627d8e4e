"""Double Choco: pieces with a white half and a grey half of the same shape."""

from collections.abc import Callable, Iterator, Set
from functools import partial
from itertools import product
from typing import Self

from puzzlekit import (
    Cell,
    Chance,
    Expr,
    Grid,
    InputError,
    Model,
    PencilPuzzle,
    Placements,
    Zone,
    answers,
    codes,
    fields,
)
from puzzlekit_plugins import limits

Turn = tuple[bool, int, int]
"""A way to turn or mirror a shape: whether rows and columns change places, and then the sign of each."""

TURNS: list[Turn] = list(product((False, True), (1, -1), (1, -1)))
HALVES = (2, 3, 3, 4, 4, 5, 5, 6)


class DoubleChoco(PencilPuzzle):
    """Divide the board into pieces that each have a white half and a grey half of the same shape.

    Each half is connected, and may be turned or mirrored. A number is the size of the half that it stands in.
    A piece may hold several numbers, or none.
    """

    clues = fields.Numbers(range(1, 1000), unknown=True)
    greys = fields.Cells("#X", "tint", apart=True)
    answer = answers.Borders()

    example_text = "....../....3./.5...3/....../....../.1.5..; greys: #..###/##..##/#....#/###.#./###.../.#...."
    puzzlink = codes.PuzzLink("dbchoco", codes.Bits(greys), codes.HexNumbers(clues))
    largest = limits.PAIRED_SIDE
    bands = (0.6, 1.2)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        sizes = {cell: 2 * half for cell, half in self.clues.known}
        pieces = Placements.in_zones(self.grid, self._zones(), small=max(HALVES), sizes=sizes.items())
        cover = pieces.divide(model, borders, "piece")
        model.rule(_half_has, cover.have_size([*sizes.values()], at=sizes), each=self.clues.known)

    def _zones(self) -> Iterator[Zone]:
        """The halves touch somewhere. Try each such place, with each grey cell and turn that lead to its white side."""
        greys, whites = set(self.greys), set(self.grid).difference(self.greys)
        for patch in self.grid.pieces(self.greys) if len(greys) == len(whites) else ():
            contacts = [(grey, white) for grey in patch for white in self.grid.beside(grey) if white in whites]
            for (grey, white), source, turn in product(contacts, patch, TURNS):
                yield Zone([grey, source], _with_twin(source, white, turn, greys, whites))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Self | None:
        """Each piece is coloured in the way that keeps the patches of one colour smaller."""
        if rows * cols % 2:
            raise InputError("double-choco needs an even number of cells")
        grid, colours = Grid(rows, cols), (list[Cell](), list[Cell]())
        pieces = grid.random_tiling(chance, partial(_piece_at, chance, grid))
        for piece in pieces:
            ways = ((colours[0] + piece[at::2], colours[1] + piece[1 - at :: 2]) for at in (0, 1))
            colours = min(ways, key=lambda way: sum(len(patch) ** 3 for each in way for patch in grid.pieces(each)))
        clues = [(cell, len(piece) // 2) for piece in pieces for cell in piece]
        return cls(rows, cols, clues, colours[0]) if pieces else None


def _with_twin(
    source: Cell, target: Cell, turn: Turn, own: Set[Cell], other: Set[Cell]
) -> Callable[[Cell], list[Cell]]:
    """Gives a cell of `own` with its twin in `other`, where a turn and a shift take `source` to `target`."""
    swapped, down, right = turn

    def takes(cell: Cell) -> list[Cell]:
        y, x = (cell[1] - source[1], cell[0] - source[0]) if swapped else (cell[0] - source[0], cell[1] - source[1])
        twin = target[0] + down * y, target[1] + right * x
        return [cell, Cell(*twin)] if twin in other and cell in own else []

    return takes


def _piece_at(chance: Chance, grid: Grid, cell: Cell, free: set[Cell]) -> list[Cell] | None:
    """A random piece that cuts off no odd number of cells. Each cell of one half is followed by its twin."""
    half = grid.random_piece(chance, Zone.within(free, [cell]), chance.pick(HALVES))
    for _ in range(len(half)):
        rest = free.difference(half)
        rim = sorted(rest.intersection(to for at in half for to in grid.beside(at)))
        for source, target, turn in chance.shuffled(product(half, rim, TURNS)):
            if all(pairs := list(map(_with_twin(source, target, turn, free, rest), half))):
                piece = [each for pair in pairs for each in pair]
                if all(len(left) % 2 == 0 for left in grid.pieces(free.difference(piece))):
                    return piece
        half.pop()
    return None


def _half_has(cell: Cell, size: int) -> str:
    return f"the half at {cell} has {size} cell{'s' * (size > 1)}"
