"""Akari, which Simon Tatham calls Light Up."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from puzzlekit import Answer, Cell, Chance, Grid, Model, Puzzle, Scene, hookimpl
from puzzlekit.formats import (
    Board,
    GameId,
    Legend,
    Link,
    checked_cells,
    checked_clues,
    puzzlink,
    read_board,
    tatham,
    write_board,
)
from puzzlekit_plugins.akari import setting

WALL = -1
CELLS = Legend({"#": WALL, "X": WALL, "B": WALL, "■": WALL, "█": WALL}, numbers=range(5), blanks=".-_")
TATHAM = {"B": WALL} | {str(number): number for number in range(5)}

EXAMPLE = """
.1.....1..
..1.#.0..#
#...2...#.
.1........
.......20.
.0#.......
........#.
.1...2...1
#..1.#.#..
..#.....0.
"""


@dataclass(frozen=True)
class Akari(Puzzle):
    """Put bulbs in white cells so that every white cell is lit and no bulb shines on another.

    A bulb lights its row and its column as far as a wall. A number tells how many bulbs share a side with its wall.
    """

    rows: int
    cols: int
    walls: tuple[Cell, ...] = ()
    """Those with a number too, so that dropping a clue leaves its wall."""
    clues: tuple[tuple[Cell, int], ...] = ()

    tatham = "lightup"
    puzzlink = ("akari", "lightup", "bijutsukan")

    def __post_init__(self) -> None:
        shape = self.rows, self.cols
        object.__setattr__(self, "clues", checked_clues(self.clues, shape, range(5)))
        object.__setattr__(self, "walls", checked_cells([*self.walls, *dict(self.clues)], shape, "wall"))

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        walls = grid.mask(self.walls)
        bulbs = model.answer("cells", grid.shape, where=~walls)

        beside = bulbs[grid.neighbours(cell for cell, _ in self.clues)].sum(axis=1)
        model.rule(_wall_has, beside == [number for _, number in self.clues], each=self.clues)
        for axis in (1, 0):
            runs = grid.runs(walls, axis)
            model.rule(_run_has, bulbs[runs].sum(axis=1) <= 1, each=runs)
        model.rule("{} is lit", bulbs[grid.sight(walls)].any(axis=1), each=grid.each(~walls))

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def read(cls, text: str) -> Self:
        return cls._from_board(read_board(text, CELLS))

    def write(self) -> str:
        return write_board(self._board(), CELLS)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        game.options("bsd")
        return cls._from_board(tatham.read_symbols(game.description, game.shape, TATHAM))

    def to_tatham(self) -> GameId:
        return GameId(f"{self.cols}x{self.rows}", tatham.write_symbols(self._board(), TATHAM))

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        return cls._from_board(puzzlink.read_small_numbers(link.body, link.shape, unknown=WALL))

    def to_puzzlink(self) -> Link:
        return Link("akari", (self.rows, self.cols), puzzlink.write_small_numbers(self._board(), unknown=WALL))

    def draw(self, answer: Answer) -> Scene:
        return Scene(self.rows, self.cols).walls(self.walls).clues(self.clues).symbols(answer, "bulb")

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 10, cols: int = 10, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]]:
        grid = Grid(rows, cols)
        walls = setting.walls(chance, grid, difficulty)
        return cls._numbered(grid, walls, setting.bulbs(chance, grid, walls))

    def mend(
        self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]
    ) -> tuple[Self, Mapping[str, Any]] | None:
        """Wall up a cell where the rival differs, and light whatever that leaves dark."""
        grid, bulbs = Grid(self.rows, self.cols), solution["cells"]
        if len(self.walls) > setting.CROWDED * bulbs.size:
            return None
        cell = chance.pick([cell for cell in grid if bulbs[cell] != rival["cells"][cell]])
        walls = {*self.walls, cell, grid.opposite(cell)}
        return self._numbered(grid, walls, setting.bulbs(chance, grid, walls, (cell for cell in grid if bulbs[cell])))

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [holds a bulb|hold bulbs]" if values[0] else "{} [has|have] no bulb"

    @classmethod
    def _numbered(cls, grid: Grid, walls: set[Cell], bulbs: set[Cell]) -> tuple[Self, Mapping[str, Any]]:
        clues = tuple((wall, len(bulbs.intersection(grid.beside(wall)))) for wall in walls)
        return cls(*grid.shape, (), clues), {"cells": grid.mask(bulbs)}

    @classmethod
    def _from_board(cls, board: Board[int]) -> Self:
        walls = board.items()
        return cls(*board.shape, tuple(dict(walls)), tuple(wall for wall in walls if wall[1] != WALL))

    def _board(self) -> Board[int]:
        return Board.sparse((self.rows, self.cols), (dict.fromkeys(self.walls, WALL) | dict(self.clues)).items())


def _wall_has(wall: Cell, bulbs: int) -> str:
    return f"the wall at {wall} has {bulbs or 'no'} bulb{'' if bulbs == 1 else 's'} beside it"


def _run_has(*run: Cell) -> str:
    return f"the run from {run[0]} to {run[-1]} has at most one bulb"


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Akari]
