"""Hitori, which Simon Tatham calls Singles."""

from collections.abc import Mapping
from dataclasses import replace
from string import ascii_letters
from typing import Any, Self

import numpy as np

from puzzlekit import Chance, Expr, Grid, InputError, Model, PencilPuzzle, answers, codes, connected, fields
from puzzlekit.formats import GameId
from puzzlekit_plugins import limits
from puzzlekit_plugins.hitori import generate

NUMBERS = range(limits.HITORI_NUMBER + 1)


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

    example_text = "56725434/37216247/68122336/86563712/62371377/33352681/51232477/13614824"
    tatham = codes.Tatham("singles", codes.Characters(numbers, "123456789" + ascii_letters, first=1), least=2)
    puzzlink = codes.PuzzLink("hitori", codes.Tokens(numbers, "-[0-9a-z]{2}|[0-9a-z.@%]", _from_base36, _to_base36))
    bands = (1.2, 1.5)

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
        model.rule("the unshaded cells are all in one piece", connected(~shaded))

    def to_tatham(self) -> GameId:
        size = max(self.rows, self.cols)
        if not all(number and number <= size for row in self.numbers for number in row):
            raise InputError(f"a game ID cannot hold a blank or a number outside 1 to {size}; convert to text or json")
        return super().to_tatham()

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium") -> Any:
        if min(rows, cols) < 2 or max(rows, cols) < 3:  # too few lines cross to tell which of two twins is shaded
            return None
        shaded = generate.shading(chance, Grid(rows, cols))
        return cls(rows, cols, generate.numbers(chance, shaded, difficulty)), {"cells": shaded}

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        if self.rows * self.cols < 16:  # chance is enough, and a level out of reach is given up sooner
            return None
        return replace(self, numbers=generate.mended(chance, np.array(self.numbers), solution["cells"], rival["cells"]))
