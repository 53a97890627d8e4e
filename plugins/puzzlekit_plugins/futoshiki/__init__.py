"""Futoshiki, also called Unequal, and its adjacent form."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, all_different, hookimpl, table
from puzzlekit.formats import GameId, Link, Record, checked_cells, checked_clues, checked_number
from puzzlekit_plugins.futoshiki import links, typed

Pair = tuple[Cell, Cell]
Adjacent = Annotated[bool, "Bars join exactly those neighbours that differ by 1."]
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
    """Put each number from 1 to n once in every row and column, so that every sign is true.

    The adjacent form has bars in place of signs. Neighbours differ by 1 if there is a bar between them, and only then.
    """

    n: int
    givens: tuple[tuple[Cell, int], ...] = ()
    signs: tuple[Pair, ...] = ()
    """Neighbours, of which the first is the smaller."""
    adjacent: Adjacent = False
    bars: tuple[Pair, ...] = ()

    largest = typed.LARGEST
    tatham = "unequal"
    puzzlink = ("minarism",)
    droppable = ("givens", "signs")

    def declare(self, model: Model) -> None:
        numbers = range(1, self.n + 1)
        cells = model.answer("cells", (self.n, self.n), numbers, given=self.givens)
        model.rule("row {} holds each number once", all_different(cells, axis=1))
        model.rule("column {} holds each number once", all_different(cells, axis=0))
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

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.n, self.n, "boxes").signs(self.signs).signs(self.bars, "bar")
        return scene.digits(answer, given=self.givens)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 5, adjacent: Adjacent = False) -> Self | None:
        """A random Latin square, with every number given and every sign or bar."""
        if (full := chance.filled(cls(n))) is None:
            return None
        number, pairs = dict(full.givens), list(Grid(n, n).pairs())
        if adjacent:
            bars = tuple((one, two) for one, two in pairs if abs(number[one] - number[two]) == 1)
            return cls(n, full.givens, adjacent=True, bars=bars)
        return cls(n, full.givens, tuple((a, b) if number[a] < number[b] else (b, a) for a, b in pairs))

    def __post_init__(self) -> None:
        n = checked_number(self.n, range(1, self.largest + 1), "the size")
        object.__setattr__(self, "givens", checked_clues(self.givens, (n, n), range(1, n + 1)))
        object.__setattr__(self, "signs", self._checked(self.signs))
        object.__setattr__(self, "bars", self._checked((min(bar), max(bar)) for bar in self.bars))
        if self.signs if self.adjacent else self.bars:
            raise InputError("the adjacent form has bars and the usual form has signs; a mixture is not supported")

    def _checked(self, pairs: Iterable[Pair]) -> tuple[Pair, ...]:
        shape = (self.n, self.n)
        checked = {(checked_cells([one], shape)[0], checked_cells([two], shape)[0]) for one, two in pairs}
        for one, two in sorted(checked):
            if abs(one.row - two.row) + abs(one.col - two.col) != 1:
                raise InputError(f"{one} and {two} are not neighbours, so nothing can stand between them")
            if (two, one) in checked:
                raise InputError(f"there are two signs between {one} and {two}")
        return tuple(sorted(checked))

    @classmethod
    def read(cls, text: str, *, adjacent: Adjacent = False) -> Self:
        return cls(**typed.read(text, adjacent))

    def write(self) -> str:
        return typed.write(self)

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        return typed.split(lines)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        return cls(**links.from_tatham(game))

    def to_tatham(self) -> GameId:
        return links.to_tatham(self)

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        return cls(**links.from_puzzlink(link))

    def to_puzzlink(self) -> Link:
        return links.to_puzzlink(self)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Futoshiki]
