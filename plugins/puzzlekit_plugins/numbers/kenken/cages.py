"""A cage, and the condition that its numbers make its target."""

from functools import lru_cache
from itertools import combinations
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from puzzlekit import Cell, Chance, Expr, all_different, table

Operator = Literal["+", "-", "*", "/", ""]

_VERBS = {"+": "adds up to", "-": "has a difference of", "*": "multiplies to", "/": "has a quotient of", "": "makes"}
_MOST_ROWS = 5_000  # past this a table costs more than it prunes
_ODDS = {"+": 3, "*": 2, "-": 4, "/": 8}  # few pairs divide, so one that does is likely to be asked to
_LARGEST_NEW_PRODUCT = 2000


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    target: int
    operator: Operator = ""
    """Empty if it is not shown, as in a cage of one cell."""

    @classmethod
    def making(cls, chance: Chance, cells: tuple[Cell, ...], numbers: list[int]) -> "Cage":
        """A cage with a random one of the targets that its numbers make."""
        made = _targets(tuple(numbers))
        operators = [operator for operator in made if operator != "*" or made["*"] <= _LARGEST_NEW_PRODUCT]
        operator = chance.pick(operators, map(_ODDS.__getitem__, operators))
        return cls(cells, made[operator], operator)

    @property
    def label(self) -> str:
        return f"{self.target}{self.operator}".translate(str.maketrans("-*/", "−×÷"))

    @property
    def sentence(self) -> str:
        if len(self.cells) == 1:
            return f"the cage at {self.cells[0]} is {self.target}"
        return f"the cage at {self.cells[0]} {_VERBS[self.operator]} {self.target} with no number twice in a line"

    def is_made(self, numbers: Expr, n: int) -> Expr:
        """A small cage lists every way to fill it, which rules out far more than its arithmetic does."""
        if (fillings := self._fillings(n)) is not None:
            return table(numbers, fillings)
        adds, multiplies = numbers.sum() == self.target, numbers.prod() == self.target
        made = {"+": adds, "*": multiplies, "": adds | multiplies}[self.operator]
        in_line = [pair for pair in combinations(range(len(self.cells)), 2) if self._in_line(*pair)]
        return made & all_different(numbers[np.array(in_line)], axis=1).all()

    def _fillings(self, n: int) -> list[tuple[int, ...]] | None:
        """Fill a cell at a time, keeping each start that might still make the target. None if there are too many."""
        starts: list[tuple[tuple[int, ...], int, int]] = [((), 0, 1)]  # the numbers, their sum and their product
        for cell in range(len(self.cells)):
            peers = [other for other in range(cell) if self._in_line(cell, other)]
            left = len(self.cells) - cell - 1
            starts = [
                ((*numbers, number), total + number, product * number)
                for numbers, total, product in starts
                for number in sorted(set(range(1, n + 1)).difference(numbers[peer] for peer in peers))
                if len(self.cells) == 2 or self._reaches(total + number, product * number, left, n)
            ]
            if len(starts) > _MOST_ROWS:
                return None
        return [numbers for numbers, _, _ in starts if len(numbers) != 2 or self._is_made_by(numbers)]

    def _reaches(self, total: int, product: int, left: int, n: int) -> bool:
        adds = total + left <= self.target <= total + left * n
        multiplies = self.target % product == 0 and self.target <= product * n**left
        return (adds and self.operator != "*") or (multiplies and self.operator != "+")

    def _is_made_by(self, numbers: tuple[int, ...]) -> bool:
        made = _targets(numbers)
        return made.get(self.operator) == self.target if self.operator else self.target in made.values()

    def _in_line(self, one: int, other: int) -> bool:
        return self.cells[one].row == self.cells[other].row or self.cells[one].col == self.cells[other].col


@lru_cache(maxsize=4096)
def _targets(numbers: tuple[int, ...]) -> dict[Operator, int]:
    low, high = min(numbers), max(numbers)
    made: dict[Operator, int] = {"+": sum(numbers), "*": prod(numbers), "-": high - low, "/": high // low}
    return dict(list(made.items())[: 2 if len(numbers) != 2 else 3 if high % low else 4])
