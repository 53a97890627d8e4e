"""Star Battle, also printed as Two Not Touch."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from typing import Any, ClassVar, Self

import numpy as np

from puzzlekit import (
    Cell,
    Chance,
    Expr,
    Grid,
    InputError,
    Model,
    MovingRooms,
    PencilPuzzle,
    Scene,
    answers,
    codes,
    fields,
    table,
)
from puzzlekit.formats import plain_text
from puzzlekit_plugins import limits

TITLE = re.compile(r"(?im)^(?!.*(?:difficult|rat(?:ed|ing))).{0,80}?\b([1-9])[ -]?(?:stars?\b(?! battle)|★).*")
USUAL_SIDE = {1: 8, 2: 10, 3: 14}
NARROWED = {"easy": (0.6, 0.7, 0.8), "medium": (0.3, 0.6, 0.75), "hard": (0.15, 0.4, 0.65)}
"""The share of regions that start small, with one, two and more stars. Regions of one size leave many solutions."""
TRIED_CELLS = 6
CELLS_A_STAR, SPARE_CELLS = 2, range(3)  # no region shrinks below the first, and a small one starts with some spare
GROUPINGS = 20
SMALL_REGION, MOST_FITTED = 15, 5


class StarBattle(PencilPuzzle):
    """Place stars so that every row, every column and every region has the stated number of them.

    Stars never touch, not even at a corner.
    """

    n: int
    regions = fields.Rooms()
    stars = fields.Setting(1, "The stars in each row, column and region.", range(1, 501), always_written=True)
    answer = answers.Symbols("star")

    known_as = ("Two Not Touch",)
    example_text = "AAABBBBB/CABBBBDB/CBBBBEDB/CBBBEEDD/FGGGEEED/FFHHEEED/HHHHEEED/HHHHHEEE"
    largest = limits.SIDE
    puzzlink = codes.PuzzLink("starbattle", codes.Parameter(stars), codes.Borders(regions))
    menu: ClassVar = {"stars": (1, 2)}

    def __post_init__(self) -> None:
        super().__post_init__()
        if (count := max(map(max, self.regions)) + 1) != self.n:
            raise InputError(f"{self.n} rows need {self.n} regions, not {count}; no other variant is supported")

    @property
    def bands(self) -> tuple[float, float]:  # type: ignore[override]
        """With more stars to a region, the same step of seeing that they will not fit takes a longer trial."""
        return (1.6, 3) if self.stars == 1 else (2, 3) if self.stars == 2 else (3, 4)

    def rules(self, model: Model, stars: Expr) -> None:
        quota = "one star" if self.stars == 1 else f"{self.stars} stars"
        model.rule("row {} has " + quota, stars.sum(axis=1) == self.stars)
        model.rule("column {} has " + quota, stars.sum(axis=0) == self.stars)
        regions, pairs = self.grid.regions(self.regions), self.grid.pairs(diagonal=True)
        in_regions = stars[regions].sum(axis=1)
        model.rule(lambda first, *_: f"the region at {first} has {quota}", in_regions == self.stars, each=regions)
        model.rule("{} and {} touch, so they are not both stars", stars[pairs].sum(axis=1) <= 1, each=pairs)
        # This follows from the rest, but a player sees at once how several stars can fit into a small region.
        for region in regions if 1 < self.stars <= MOST_FITTED else ():
            if len(region) <= SMALL_REGION and (ways := _ways_to_fit(tuple(region), self.stars)):
                said = f"the region at {region[0]} has {quota} that do not touch"
                model.rule(said, table([stars[cell] for cell in region], ways))

    @classmethod
    def read(cls, text: str) -> Self:
        """Publishers give the number of stars in the title, as in `10x10, 2 stars` or `2★`. A setting wins."""
        is_set = re.search(r"(?im)(?:^|;)\W*stars\W*[0-9]", text := plain_text(text))
        return super().read(TITLE.sub(r"# \g<0>" if is_set else r"stars: \1", text, count=1))

    def blank_scene(self) -> Scene:
        quota = "One star" if self.stars == 1 else f"{self.stars} stars"
        return Scene(self.n, self.n).caption(f"{quota} in each line and region")

    @classmethod
    def propose(cls, chance: Chance, *, n: int | None = None, stars: int = 1, difficulty: str = "medium") -> Any:
        n = USUAL_SIDE.get(stars, 4 * stars + 1) if n is None else n
        blank = cls(n, [[row] * n for row in range(n)], stars)  # rows as regions add no rule
        if stars > 1 and n < 4 * stars:  # each 2×2 block holds one star at most, so two rows hold half their length
            raise InputError(f"{stars} stars in each row need a board of at least {4 * stars}×{4 * stars}")
        placed = chance.solution(blank)
        tries = (_grouped(chance, placed["cells"], stars) for _ in range(GROUPINGS)) if placed else ()
        if placed is None or (labels := next((each for each in tries if each is not None), None)) is None:
            return None
        small = round(NARROWED[difficulty][min(stars, 3) - 1] * n)
        return cls(n, _narrowed(chance, labels, placed["cells"], small), stars), placed

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        """Move a border so that a star which only one of two solutions has falls in another region."""
        if self.n < 5:  # chance is enough, and a level out of reach is given up sooner
            return None
        stars, other = solution["cells"], rival["cells"]
        if stars.sum() != other.sum():  # it is no solution but a wrong guess, and any change near that may help
            regions = MovingRooms(self.regions, stars, CELLS_A_STAR * self.stars)
            guessed = Cell(*np.argwhere(stars != other)[0].tolist())
            moved = regions.give_away_near(chance, guessed, most=3) or regions.give_away(chance, self.grid)
            return replace(self, regions=regions.labels) if moved else None
        for most, (kept, unwanted) in product((2, self.n), [(stars, other), (other, stars)]):
            for cell in chance.shuffled(filter((unwanted > kept).item, self.grid))[:TRIED_CELLS]:
                regions = MovingRooms(self.regions, kept, CELLS_A_STAR * self.stars)
                regions.give_away_near(chance, cell, most)
                if regions.labels[cell] != self.regions[cell.row][cell.col]:
                    return replace(self, regions=regions.labels), {"cells": kept}
        return None


@lru_cache(maxsize=256)
def _ways_to_fit(region: tuple[Cell, ...], stars: int) -> list[list[int]]:
    def are_apart(cells: tuple[Cell, ...]) -> bool:
        return all(max(abs(a.row - b.row), abs(a.col - b.col)) > 1 for a, b in combinations(cells, 2))

    return [[int(cell in way) for cell in region] for way in filter(are_apart, combinations(region, stars))]


def _narrowed(chance: Chance, labels: Any, stars: Any, count: int) -> Any:
    """Pare the `count` smallest regions down to little more than their stars, and let the others grow into the gaps."""
    grid, quota = Grid(*labels.shape), int(stars.sum()) // len(labels)
    regions = sorted(map(set, grid.regions(labels)), key=len)
    for region in regions[:count]:
        wanted = CELLS_A_STAR * quota + chance.pick(SPARE_CELLS)
        for cell in chance.shuffled(sorted(region)) * 2:
            if len(region) > wanted and cell in region and not stars[cell] and len(grid.pieces(region - {cell})) == 1:
                region.remove(cell)
    owners = {cell: label for label, region in enumerate(regions) for cell in region}
    for least in count, 0:  # a gap that no large region reaches goes back to a small one
        growing = [cell for cell in sorted(owners) if owners[cell] >= least]
        while growing:
            reached = [(to, owners[cell]) for cell in growing for to in grid.beside(cell) if to not in owners]
            owners |= (taken := dict(chance.shuffled(reached)))
            growing = list(taken)
    return [[owners[Cell(row, col)] for col in range(grid.cols)] for row in range(grid.rows)]


def _grouped(chance: Chance, stars: Any, quota: int) -> Any:
    """Grow a plot round each star, and join neighbouring plots `quota` at a time. None if some are left stranded."""
    grid, labels = Grid(*stars.shape), np.zeros(stars.shape, int)
    plots = chance.shuffled(grid.random_regions(chance, [[cell] for cell in grid if stars[cell]]))
    around = {plot: {to for cell in plot for to in grid.beside(cell)} for plot in plots}
    free = {plot: [other for other in plots if other != plot and around[plot].intersection(other)] for plot in plots}
    for label in range(grid.rows):
        choices = list(free)
        near = []
        for _ in range(quota):
            if not choices:
                return None
            plot = min(choices, key=lambda plot: sum(other in free for other in free[plot]))  # the least room first
            labels[grid.mask(plot)] = label
            near += free.pop(plot)
            choices = [other for other in near if other in free]
    return labels
