"""Star Battle, also printed as Two Not Touch."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Self

import numpy as np

from puzzlekit import Answer, Chance, Grid, InputError, Model, Puzzle, Scene, hookimpl
from puzzlekit.formats import (
    Link,
    checked_number,
    checked_regions,
    plain_text,
    puzzlink,
    read_number,
    read_parts,
    read_regions,
    write_parts,
    write_regions,
)
from puzzlekit_plugins import limits
from puzzlekit_plugins.star_battle import setting

STARS = range(1, limits.SIDE + 1)
TITLE = re.compile(r"(?im)^(?!.*(?:difficult|rat(?:ed|ing))).{0,80}?\b([1-9])[ -]?(?:stars?\b(?! battle)|★).*")
"""Publishers give the number of stars in the title, as in `10x10, 2 stars` or `2★`."""
NAME = re.compile(r"(?im)^ *stars(?: +(?:puzzles?|battle|[0-9]+[x×][0-9]+))?[ \t,;]*$")
"""A title that starts as the setting does, but has no number of stars."""

EXAMPLE = """
stars: 1
AAABBBBB
CABBBBDB
CBBBBEDB
CBBBEEDD
FGGGEEED
FFHHEEED
HHHHEEED
HHHHHEEE
"""


@dataclass(frozen=True)
class StarBattle(Puzzle):
    """Place stars so that every row, every column and every region has the stated number of them.

    Stars never touch, not even at a corner.
    """

    n: int
    regions: tuple[tuple[int, ...], ...]
    """Each cell's region, numbered from 0 in order of first cell."""
    stars: Annotated[int, "The stars in each row, column and region."] = 1

    puzzlink = ("starbattle",)
    bands = (1.6, 3)
    menu: ClassVar = {"stars": (1, 2)}

    def __post_init__(self) -> None:
        checked_number(self.stars, STARS, "stars")
        object.__setattr__(self, "regions", checked_regions(self.regions, (self.n, self.n)))
        if (count := max(map(max, self.regions)) + 1) != self.n:
            raise InputError(f"{self.n} rows need {self.n} regions, not {count}; no other variant is supported")

    def declare(self, model: Model) -> None:
        grid = Grid(self.n, self.n)
        stars = model.answer("cells", grid.shape)

        quota = "one star" if self.stars == 1 else f"{self.stars} stars"
        model.rule("row {} has " + quota, stars.sum(axis=1) == self.stars)
        model.rule("column {} has " + quota, stars.sum(axis=0) == self.stars)
        regions = grid.regions(self.regions)
        model.rule(
            lambda first, *_: f"the region at {first} has {quota}",
            stars[regions].sum(axis=1) == self.stars,
            each=regions,
        )
        pairs = grid.pairs(diagonal=True)
        model.rule("{} and {} touch, so they are not both stars", stars[pairs].sum(axis=1) <= 1, each=pairs)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def read(cls, text: str) -> Self:
        parts = read_parts(NAME.sub("# a title", plain_text(text)), settings=["stars"])
        titled = TITLE.search(parts["board"])
        labels = read_regions(TITLE.sub("", parts["board"]), square=True)
        return cls(len(labels), labels, read_number(parts.get("stars", titled[1] if titled else "1"), STARS))

    def write(self) -> str:
        return write_parts({"stars": self.stars, "board": write_regions(self.regions)})

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        stars, _, borders = link.body.partition("/")
        return cls(link.n, puzzlink.read_regions(borders, link.shape), read_number(stars, STARS))

    def to_puzzlink(self) -> Link:
        return Link("starbattle", (self.n, self.n), f"{self.stars}/{puzzlink.write_regions(self.regions)}")

    def draw(self, answer: Answer) -> Scene:
        quota = "One star" if self.stars == 1 else f"{self.stars} stars"
        scene = Scene(self.n, self.n).regions(self.regions).symbols(answer, "star")
        return scene.caption(f"{quota} in each line and region")

    @classmethod
    def propose(
        cls, chance: Chance, *, n: int = 8, stars: int = 1, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        placed = chance.solution(cls(n, tuple((row,) * n for row in range(n)), stars))  # rows as regions add no rule
        if placed is None or (labels := setting.regions(chance, placed["cells"], stars, difficulty)) is None:
            return None
        return cls(n, tuple(map(tuple, labels.tolist())), stars), placed

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        if self.n < 5:  # chance is enough, and a level out of reach is given up sooner
            return None
        labels = setting.shifted(chance, np.array(self.regions), solution["cells"], rival["cells"])
        return None if labels is None else replace(self, regions=tuple(map(tuple, labels.tolist())))

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [holds a star|hold stars]" if values[0] else "{} [has|have] no star"


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [StarBattle]
