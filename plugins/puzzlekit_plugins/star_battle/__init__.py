"""Star Battle, also printed as Two Not Touch."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np

from puzzlekit import Chance, Expr, InputError, Model, PencilPuzzle, Scene, answers, codes, fields
from puzzlekit.formats import plain_text
from puzzlekit_plugins.star_battle import generate

TITLE = re.compile(r"(?im)^(?!.*(?:difficult|rat(?:ed|ing))).{0,80}?\b([1-9])[ -]?(?:stars?\b(?! battle)|★).*")


class StarBattle(PencilPuzzle):
    """Place stars so that every row, every column and every region has the stated number of them.

    Stars never touch, not even at a corner.
    """

    n: int
    regions = fields.Rooms()
    stars = fields.Setting(1, "The stars in each row, column and region.", range(1, 501), always_written=True)
    answer = answers.Symbols("star")

    example_text = "AAABBBBB/CABBBBDB/CBBBBEDB/CBBBEEDD/FGGGEEED/FFHHEEED/HHHHEEED/HHHHHEEE"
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
        if placed is None or (labels := generate.regions(chance, placed["cells"], stars, difficulty)) is None:
            return None
        return cls(n, labels, stars), placed

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        if self.n < 5:  # chance is enough, and a level out of reach is given up sooner
            return None
        labels = generate.shifted(chance, np.array(self.regions), solution["cells"], rival["cells"])
        return None if labels is None else replace(self, regions=labels)
