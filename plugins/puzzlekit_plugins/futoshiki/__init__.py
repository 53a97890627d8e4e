"""Futoshiki, which Simon Tatham calls Unequal, and its adjacent form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, all_different, hookimpl, table
from puzzlekit.formats import checked_cells, checked_clues, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.futoshiki import links, text

Pair = tuple[Cell, Cell]

EXAMPLE = """
.   .   . > 2   .
    ^
. > .   . > .   .
        ^       v
.   .   . < .   .

. < .   .   .   .
v       ^   v
.   5   . < .   .
"""


@dataclass(frozen=True)
class Futoshiki(Puzzle):
    """Fill the board so that every row and column holds each number once, counting up from 1.

    Any sign between two cells points at the smaller number.
    """

    n: int
    givens: tuple[tuple[Cell, int], ...] = ()
    signs: tuple[Pair, ...] = ()
    """Neighbours, of which the first is the smaller."""
    adjacent: text.Adjacent = False
    bars: tuple[Pair, ...] = ()

    largest = limits.LATIN_SIDE
    tatham = "unequal"
    puzzlink = ("minarism",)
    droppable = ("givens", "signs")

    def __post_init__(self) -> None:
        n = checked_number(self.n, range(1, self.largest + 1), "the size")
        object.__setattr__(self, "givens", checked_clues(self.givens, (n, n), range(1, n + 1), "given"))
        object.__setattr__(self, "signs", _checked_pairs(self.signs, n))
        object.__setattr__(self, "bars", _checked_pairs(((min(bar), max(bar)) for bar in self.bars), n))
        if self.signs if self.adjacent else self.bars:
            raise InputError("the adjacent form has bars and the usual form has signs; a mixture is not supported")

    def declare(self, model: Model) -> None:
        numbers = range(1, self.n + 1)
        cells = model.answer("cells", (self.n, self.n), numbers, given=self.givens)
        model.rule("row {} holds each number once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each number once", all_different(cells, axis=0), subject="column {}")
        if self.signs:
            pairs = cells[list(self.signs)]
            model.rule("{} is less than {}", pairs[:, 0] < pairs[:, 1], each=self.signs)
        if self.adjacent:
            unbarred = sorted(set(Grid(self.n, self.n).pairs()) - set(self.bars))
            near = [(a, b) for a in numbers for b in numbers if abs(a - b) == 1]
            far = [(a, b) for a in numbers for b in numbers if abs(a - b) > 1]
            if self.bars:
                model.rule("{} and {} differ by 1", table(cells[list(self.bars)], near, axis=1), each=self.bars)
            if unbarred:
                model.rule("{} and {} differ by more than 1", table(cells[unbarred], far, axis=1), each=unbarred)

    @classmethod
    def example(cls) -> "Futoshiki":
        return cls.read(EXAMPLE)

    read, write = classmethod(text.read), text.write
    split = staticmethod(text.split)
    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.n, self.n, "boxes").signs(self.signs).signs(self.bars, "bar")
        if self.adjacent:
            scene.caption("Neighbours differ by 1 if a bar is between them, and only then.")
        return scene.digits(answer)

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 5, adjacent: text.Adjacent = False) -> Self | None:
        """A random Latin square, with every number given and every sign or bar."""
        if (full := chance.filled(cls(n))) is None:
            return None
        number, pairs = dict(full.givens), list(Grid(n, n).pairs())
        if adjacent:
            bars = tuple((one, two) for one, two in pairs if abs(number[one] - number[two]) == 1)
            return cls(n, full.givens, adjacent=True, bars=bars)
        return cls(n, full.givens, tuple((a, b) if number[a] < number[b] else (b, a) for a, b in pairs))


def _checked_pairs(pairs: Iterable[Pair], n: int) -> tuple[Pair, ...]:
    checked = {(Cell(*one), Cell(*two)) for one, two in pairs}
    checked_cells((cell for pair in checked for cell in pair), (n, n))
    for one, two in sorted(checked):
        if abs(one.row - two.row) + abs(one.col - two.col) != 1:
            raise InputError(f"{one} and {two} are not neighbours, so nothing can stand between them")
        if (two, one) in checked:
            raise InputError(f"there are two signs between {one} and {two}")
    return tuple(sorted(checked))


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Futoshiki]
