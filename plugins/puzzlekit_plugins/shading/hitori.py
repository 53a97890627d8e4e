"""Hitori, which Simon Tatham calls Singles."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise, product
from string import ascii_letters
from typing import Any, Self

import numpy as np

from puzzlekit import Cell, Chance, Expr, Grid, InputError, Model, PencilPuzzle, answers, codes, connected, fields
from puzzlekit.formats import GameId
from puzzlekit_plugins import limits

NUMBERS = range(limits.HITORI_NUMBER + 1)
CLOSENESS = {"easy": 12, "medium": 3, "hard": 1}
"""How much likelier a shaded cell is to repeat a number within two steps, which makes a pattern that players know."""
RETRIES = 200
SANDWICH = "{} and {} have the same number, so one of them is shaded, and both touch {}"
TWINS = "{} and {} touch, so one of them stays unshaded, and it shows the number that {} has"
CORNER_PAIR = "{} and {} have the same number, so shading {} would shade the second of them and wall in the corner"


def _from_base36(token: str) -> int | None:
    """A dot is a blank. So is a question mark, written @ or %, since it repeats nothing."""
    return None if token in ".@%" else int(token.lstrip("-"), 36)


def _to_base36(number: int | None) -> str:
    return "." if number is None else "-" * (number >= 36) + np.base_repr(number, 36).lower()


class Hitori(PencilPuzzle):
    """Shade cells so that no number shows twice in a row or a column.

    Shaded cells never share a side, and the unshaded cells are all in one piece.
    """

    numbers = fields.NumberGrid(NUMBERS)
    answer = answers.Shading()

    known_as = ("Singles",)
    example_text = "56725434/37216247/68122336/86563712/62371377/33352681/51232477/13614824"
    largest = limits.SIDE
    tatham = codes.Tatham("singles", codes.Characters(numbers, "123456789" + ascii_letters, first=1), least=2)
    puzzlink = codes.PuzzLink("hitori", codes.Tokens(numbers, "-[0-9a-z]{2}|[0-9a-z.@%]", _from_base36, _to_base36))
    bands = (1.1, 1.2)

    def rules(self, model: Model, shaded: Expr) -> None:
        numbers = np.array([[-1 if number is None else number for number in row] for row in self.numbers])
        for line, index in zip(("row", "column"), np.indices(numbers.shape), strict=True):
            # A label stands for one number in one line, and matters only if several cells have it.
            labels = np.where(numbers < 0, -1, index * len(NUMBERS) + numbers)
            found, times = np.unique(labels[labels >= 0], return_counts=True)
            twins = self.grid.regions(np.where(np.isin(labels, found[times > 1]), labels, -1))
            about = [divmod(label + len(NUMBERS), len(NUMBERS)) for label in found[times > 1].tolist()]
            model.rule(line + " {} shows at most one {}", (~shaded)[twins].sum(axis=1) <= 1, each=about)
        pairs = self.grid.pairs()
        model.rule("{} and {} are not both shaded", shaded[pairs].sum(axis=1) <= 1, each=pairs)
        if min(self.grid.shape) > 1:  # this follows from the next rule, but is far easier to see
            model.rule("{} is not walled in", ~shaded[self.grid.neighbours()].all(axis=1), each=list(self.grid))
        model.rule("the unshaded cells are all in one piece", connected(~shaded))

    def patterns(self, model: Model, shaded: Expr) -> None:
        def alike(*cells: Cell) -> bool:
            first, *others = (self.numbers[row][col] for row, col in cells)
            return first is not None and all(other == first for other in others)

        def teach(name: str, said: str, groups: list[Any], value: int) -> None:
            model.pattern(name, said, shaded[[group[-1] for group in groups]] == value, each=groups)

        rows = [[Cell(row, col) for col in range(self.cols)] for row in range(self.rows)]
        boards = rows, list(map(list, zip(*rows, strict=True)))
        lines = [*boards[0], *boards[1]]
        threes = (line[at : at + 3] for line in lines for at in range(len(line) - 2))
        teach("sandwich", SANDWICH, [(a, c, b) for a, b, c in threes if alike(a, c)], 0)
        pairs = [(line, a, b) for line in lines for a, b in pairwise(line) if alike(a, b)]
        teach("twins", TWINS, [(a, b, c) for line, a, b in pairs for c in line if c not in (a, b) and alike(a, c)], 1)
        if min(self.grid.shape) > 1:
            blocks = [
                [line[::way][:2] for line in board[::other][:2]]
                for board, way, other in product(boards, (1, -1), (1, -1))
            ]
            found = [(*two, side) for (at, beside), (side, inner) in blocks for two in ((at, beside), (inner, beside))]
            teach("corner-pair", CORNER_PAIR, [group for group in found if alike(*group[:2])], 0)

    def to_tatham(self) -> GameId:
        size = max(self.rows, self.cols)
        if not all(number and number <= size for row in self.numbers for number in row):
            raise InputError(f"a game ID cannot hold a blank or a number outside 1 to {size}; convert to text or json")
        return super().to_tatham()

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium") -> Any:
        if min(rows, cols) < 2 or max(rows, cols) < 3:  # too few lines cross to tell which of two twins is shaded
            return None
        grid, size = Grid(rows, cols), max(rows, cols)
        cells = _plain_scatter(grid, chance) if difficulty == "easy" else grid.random_scatter(chance)
        shaded = grid.mask(cells)
        down, across, names = (np.array(chance.shuffled(range(size))) for _ in range(3))
        latin = cls(rows, cols, names[(down[:rows, None] + across[:cols]) % size] + 1)
        return latin._repeating(chance, shaded, cells, CLOSENESS[difficulty]), {"cells": shaded}

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        """Number afresh a shaded cell at or beside one where the rival differs."""
        if (shaded := solution["cells"]).size < 16:  # chance is enough, and a level out of reach is given up sooner
            return None
        doubtful = chance.pick(np.argwhere(shaded != rival["cells"]).tolist())
        nearest = chance.nearest_first(filter(shaded.item, self.grid), doubtful)[:1]
        return self._repeating(chance, shaded, nearest, CLOSENESS["easy"])

    def _repeating(self, chance: Chance, shaded: Any, cells: Iterable[Cell], closeness: int) -> Self:
        """Give each of these shaded cells a number that shows in its row or its column."""
        numbers = np.array(self.numbers)
        for row, col in cells:
            lines = [(row, to) for to in range(self.cols)] + [(to, col) for to in range(self.rows)]
            if shown := [to for to in lines if not shaded[to]]:
                odds = [closeness if abs(to[0] - row + to[1] - col) <= 2 else 1 for to in shown]
                numbers[row, col] = numbers[chance.pick(shown, odds)]
        return replace(self, numbers=numbers)


def _plain_scatter(grid: Grid, chance: Chance) -> list[Cell]:
    """Shading that needs no connection to be traced: each other cell is beside it, or is some cell's only way out.

    Cells that do not even meet at a corner nearly do that. Round any cell that is left, the shading is made afresh.
    """
    apart = set[Cell]()
    for cell in chance.shuffled(grid):
        if apart.isdisjoint(product(range(cell.row - 1, cell.row + 2), range(cell.col - 1, cell.col + 2))):
            apart.add(cell)
    shaded = grid.random_scatter(chance, first=sorted(apart))
    for _ in range(RETRIES):
        clear = set(grid).difference(shaded)
        exits = [ways for cell in clear if len(ways := clear.intersection(grid.beside(cell))) == 1]
        if not (left := clear.difference(*exits, *map(grid.beside, shaded))):
            break
        row, col = chance.pick(sorted(left))
        shaded = grid.random_scatter(chance, [at for at in shaded if max(abs(at.row - row), abs(at.col - col)) > 2])
    return shaded
