"""Galaxies, which Nikoli calls Tentai Show."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Self

from puzzlekit import Cell, Chance, Expr, Model, PencilPuzzle, Placements, Zone, answers, codes, fields
from puzzlekit_plugins import limits


class Galaxies(PencilPuzzle):
    """Divide the board into galaxies. Each has one dot at its centre, and looks the same after a half turn about it."""

    dots = fields.Dots()
    holes = fields.Cells("#X", "hole", apart=True)
    answer = answers.Borders(outside=holes, dots=dots)

    droppable = ()
    known_as = ("Tentai Show", "Spiral Galaxies")
    example_text = "https://puzz.link/p?tentaisho/10/10/hehaezm6ezoeueiezzg2eiej6ezzzp46eezzqe"
    tatham = codes.Tatham("galaxies", codes.DotGaps(dots), least=3)
    puzzlink = codes.PuzzLink("tentaisho", codes.HexDots(dots), codes.Bits(holes, optional=True))
    largest = limits.PIECES_SIDE
    bands = (0.55, 0.7)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        holes, dots = set(self.holes), self.dots
        free = set(self.grid).difference(holes, *(dot.cells for dot in dots))
        zones = [_zone(dot, free, owner) for owner, dot in enumerate(dots) if holes.isdisjoint(dot.cells)]
        cover = Placements.in_zones(self.grid, zones, len(dots)).divide(model, borders, "galaxy", self.holes)
        cover.one_each("the dot at {} is the centre of a galaxy", dots)

    def refill(self, chance: Chance, cells: Sequence[Cell]) -> Self:
        """Grow galaxies round dots at random places, and keep the small ones only at the last."""
        free = set(cells)
        dots = [dot for dot in self.dots if free.isdisjoint(dot.cells)]
        places = [fields.Dot(2 * row + y, 2 * col + x) for row, col in cells for y in (0, 1) for x in (0, 1)]
        for least in 7, 4, 2, 1:
            for dot in (dot for dot in chance.shuffled(places) if free.issuperset(dot.cells)):
                if len(galaxy := self.grid.random_piece(chance, _zone(dot, free), chance.pick(range(3, 9)))) >= least:
                    dots, free = [*dots, dot], free.difference(galaxy)
        return replace(self, dots=dots)


def _zone(dot: fields.Dot, free: Set[Cell], owner: int = 0) -> Zone:
    def takes(cell: Cell) -> list[Cell]:
        twin = dot.opposite(cell)
        return [cell, twin] if (cell in free and twin in free) or cell in centre else []

    return Zone(centre := dot.cells, takes, owner=owner)
