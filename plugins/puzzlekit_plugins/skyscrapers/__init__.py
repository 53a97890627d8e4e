"""Skyscrapers, which Simon Tatham calls Towers."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, all_different, hookimpl
from puzzlekit.formats import checked_clues, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.skyscrapers import links, typed
from puzzlekit_plugins.skyscrapers.clues import SIDES, Clue, clues_of, shows

EXAMPLE = """
. 5 2 . . . .
. . . . . . .
3 . . . . . .
2 . . . . . 2
2 . . . . . 3
1 . . . . . 4
. . . 2 2 . .
"""


@dataclass(frozen=True)
class Skyscrapers(Puzzle):
    """Put a building in every cell, so that each row and column has one of each height, counting up from 1.

    A number outside the board says how many buildings can be seen from there. A taller building hides every shorter
    one behind it.
    """

    n: int
    clues: tuple[Clue, ...] = ()
    givens: tuple[tuple[Cell, int], ...] = ()

    largest = limits.CLUED_LATIN_SIDE
    tatham = "towers"
    puzzlink = ("skyscrapers", "skyscraper", "building")
    bands = (0.39, 2)

    def __post_init__(self) -> None:
        n = checked_number(self.n, range(1, self.largest + 1), "the size")
        clues = sorted({Clue(*clue) for clue in self.clues})
        for clue in clues:
            if clue.side not in SIDES or clue.line not in range(n):
                raise InputError(f"the {clue.side} clue of {clue.about} is off the board of {n}×{n}")
            checked_number(clue.seen, range(1, n + 1), f"the {clue.side} clue of {clue.about}")
        if len({clue[:2] for clue in clues}) < len(clues):
            raise InputError("two clues stand in one place")
        object.__setattr__(self, "clues", tuple(clues))
        object.__setattr__(self, "givens", checked_clues(self.givens, (n, n), range(1, n + 1), "given"))

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1), given=self.givens)
        model.rule("row {} holds each height once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each height once", all_different(cells, axis=0), subject="column {}")
        views = {side: cells[Grid(self.n, self.n).from_margin(side)] for side in SIDES}
        for clue in self.clues:
            sentence = f"{clue.about} shows {clue.seen} of its {self.n} different heights from the {clue.side}"
            model.rule(sentence, shows(views[clue.side][clue.line], clue.seen), each=[clue])

    @classmethod
    def example(cls) -> "Skyscrapers":
        return cls.read(EXAMPLE)

    read, write = classmethod(typed.read), typed.write
    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.n, self.n).digits(answer)
        for side, clues in zip(SIDES, self.margins, strict=True):
            scene.margin(side, clues)
        return scene

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 5) -> Self | None:
        """A random Latin square, with every height given and every view counted."""
        if (full := chance.filled(cls(n))) is None:
            return None
        height, views = dict(full.givens), (Grid(n, n).from_margin(side) for side in SIDES)
        seen = [[len(set(accumulate((height[cell] for cell in line), max))) for line in lines] for lines in views]
        return cls(n, clues_of(seen), full.givens)

    @property
    def margins(self) -> list[list[int | None]]:
        """The clues along the top, bottom, left and right."""
        seen = {(side, line): count for side, line, count in self.clues}
        return [[seen.get((side, line)) for line in range(self.n)] for side in SIDES]


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Skyscrapers]
