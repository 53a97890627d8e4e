"""Star Battle, also printed as Two Not Touch."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np

from puzzlekit import Chance, Expr, Grid, InputError, Model, MovingRooms, PencilPuzzle, Scene, answers, codes, fields
from puzzlekit.formats import plain_text
from puzzlekit_plugins import limits

TITLE = re.compile(r"(?im)^(?!.*(?:difficult|rat(?:ed|ing))).{0,80}?\b([1-9])[ -]?(?:stars?\b(?! battle)|★).*")
NARROWED = {"easy": (0.6, 0.9), "medium": (0.45, 0.8), "hard": (0.3, 0.4)}
"""The share of regions that start small, with one star and with more. Regions of one size leave many solutions."""
CELLS_A_STAR, SPARE_CELLS = 2, range(4)  # no region shrinks below the first, and a small one starts with some spare
GROUPINGS = 20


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
    bands = (1.6, 3)
    menu: ClassVar = {"stars": (1, 2)}

    def __post_init__(self) -> None:
        super().__post_init__()
        if (count := max(map(max, self.regions)) + 1) != self.n:
            raise InputError(f"{self.n} rows need {self.n} regions, not {count}; no other variant is supported")

    def rules(self, model: Model, stars: Expr) -> None:
        quota = "one star" if self.stars == 1 else f"{self.stars} stars"
        model.rule("row {} has " + quota, stars.sum(axis=1) == self.stars)
        model.rule("column {} has " + quota, stars.sum(axis=0) == self.stars)
        regions, pairs = self.grid.regions(self.regions), self.grid.pairs(diagonal=True)
        in_regions = stars[regions].sum(axis=1)
        model.rule(lambda first, *_: f"the region at {first} has {quota}", in_regions == self.stars, each=regions)
        model.rule("{} and {} touch, so they are not both stars", stars[pairs].sum(axis=1) <= 1, each=pairs)

    @classmethod
    def read(cls, text: str) -> Self:
        """Publishers give the number of stars in the title, as in `10x10, 2 stars` or `2★`. A setting wins."""
        is_set = re.search(r"(?im)(?:^|;)\W*stars\W*[0-9]", text := plain_text(text))
        return super().read(TITLE.sub(r"# \g<0>" if is_set else r"stars: \1", text, count=1))

    def blank_scene(self) -> Scene:
        quota = "One star" if self.stars == 1 else f"{self.stars} stars"
        return Scene(self.n, self.n).caption(f"{quota} in each line and region")

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 8, stars: int = 1, difficulty: str = "medium") -> Any:
        placed = chance.solution(cls(n, [[row] * n for row in range(n)], stars))  # rows as regions add no rule
        tries = (_grouped(chance, placed["cells"], stars) for _ in range(GROUPINGS)) if placed else ()
        if placed is None or (labels := next((each for each in tries if each is not None), None)) is None:
            return None
        regions = MovingRooms(labels, placed["cells"], CELLS_A_STAR * stars)
        small = sorted(range(n), key=lambda at: len(regions.rooms[at]))[: round(NARROWED[difficulty][stars > 1] * n)]
        for done, label in enumerate(small):
            cells, wanted = regions.rooms[label], CELLS_A_STAR * stars + chance.pick(SPARE_CELLS)
            while len(cells) > wanted and regions.give_away(chance, cells, barred=small[:done]):
                pass
        return cls(n, regions.labels, stars), placed

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        """Move a border so that a star which only the rival has falls in another region."""
        if self.n < 5:  # chance is enough, and a level out of reach is given up sooner
            return None
        stars, other = solution["cells"], rival["cells"]
        regions = MovingRooms(self.regions, stars, CELLS_A_STAR * self.stars)
        doubtful = chance.shuffled(filter((other > stars if (other > stars).any() else other != stars).item, self.grid))
        moved = any(regions.give_away_near(chance, cell, most=3) for cell in doubtful)
        return replace(self, regions=regions.labels) if moved or regions.give_away(chance, self.grid) else None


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
