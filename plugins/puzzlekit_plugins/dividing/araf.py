"""Araf: regions whose sizes lie between two numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Self

from puzzlekit import Cell, Chance, Expr, Model, PencilPuzzle, Placements, Zone, answers, codes, fields
from puzzlekit_plugins import limits

SIZES, GAPS = (3, 4, 4, 5, 5, 6), (1, 1, 1, 2)


class Araf(PencilPuzzle):
    """Divide the board into regions that each hold two numbers, and whose size lies strictly between those two.

    An empty circle may be any number.
    """

    clues = fields.Numbers(range(1000), unknown=True, circled=True)
    answer = answers.Borders()

    example_text = "https://puzz.link/p?araf/8/8/g7j3h54g645g22h2h425544j333g3574k5k633g37h311g"
    puzzlink = codes.PuzzLink("araf", codes.HexNumbers(clues))
    largest = limits.PAIRED_SIDE
    droppable = ()
    bands = (0.6, 1)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        Placements.in_zones(self.grid, self._zones()).divide(model, borders, "region")

    def _zones(self) -> Iterator[Zone]:
        """A zone for each two clues. Those that start at the same one are solved together, best from the greater."""
        free, past = set(self.grid).difference(self.clues.cells), self.rows * self.cols + 1
        numbers = dict(self.clues.known)
        for pair in combinations(sorted(self.clues.cells, key=lambda cell: -numbers.get(cell, past)), 2):
            ends = sorted(numbers[cell] for cell in pair if cell in numbers)
            for low, high in [ends] if ends[1:] else zip([0, *ends], [*ends, past], strict=True):
                yield Zone.within(free, pair, range(low + 1, high))

    def refill(self, chance: Chance, cells: Sequence[Cell]) -> Self | None:
        clues = [clue for clue in self.clues if clue[0] not in cells]
        for region in self.grid.random_cages(chance, SIZES, cells=cells):
            if len(region) < 2:
                return None
            one, other, *_ = chance.shuffled(region)
            clues += [(one, max(len(region) - chance.pick(GAPS), 1)), (other, len(region) + chance.pick(GAPS))]
        return replace(self, clues=clues)
