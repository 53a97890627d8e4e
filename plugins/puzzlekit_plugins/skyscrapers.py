"""Skyscrapers, also called Towers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple, Self, get_args

from puzzlekit import (
    Answer,
    Cell,
    Chance,
    Expr,
    Grid,
    InputError,
    Model,
    Puzzle,
    Scene,
    all_different,
    automaton,
    hookimpl,
)
from puzzlekit.formats import (
    Board,
    GameId,
    Legend,
    Link,
    checked_clues,
    checked_number,
    puzzlink,
    read_board,
    read_number,
    tatham,
    write_board,
)

Side = Literal["top", "bottom", "left", "right"]
SIDES: tuple[Side, ...] = get_args(Side)
LARGEST = 16
TOKENS: Legend[int] = Legend(numbers=range(1, 100), blanks=".0-_")
EXAMPLE = """
. 5 2 . . . .
. . . . . . .
3 . . . . . .
2 . . . . . 2
2 . . . . . 3
1 . . . . . 4
. . . 2 2 . .
"""


class Clue(NamedTuple):
    side: Side
    line: int
    """The row or column, counted from 0."""
    seen: int

    @property
    def about(self) -> str:
        return f"{'row' if self.side in ('left', 'right') else 'column'} {self.line + 1}"


@dataclass(frozen=True)
class Skyscrapers(Puzzle):
    """Put a building of each height from 1 to n once in every row and column.

    A number outside the board says how many buildings can be seen from there. A taller building hides every shorter
    one behind it.
    """

    n: int
    clues: tuple[Clue, ...] = ()
    givens: tuple[tuple[Cell, int], ...] = ()

    largest = LARGEST
    tatham = "towers"
    puzzlink = ("skyscrapers", "skyscraper", "building")
    bands = (0.39, 2)

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1), given=self.givens)
        model.rule("row {} holds each height once", all_different(cells, axis=1))
        model.rule("column {} holds each height once", all_different(cells, axis=0))
        views = {side: cells[Grid(self.n, self.n).from_margin(side)] for side in SIDES}
        for clue in self.clues:
            sentence = f"{clue.about} shows {clue.seen} of its {self.n} different heights from the {clue.side}"
            model.rule(sentence, shows(views[clue.side][clue.line], clue.seen), each=[clue])

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.n, self.n).digits(answer, given=self.givens)
        for side, clues in zip(SIDES, self.margins, strict=True):
            scene.margin(side, clues)
        return scene

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 5) -> Self | None:
        """A random Latin square, with every height given and every view counted."""
        if (full := chance.filled(cls(n))) is None:
            return None
        height, views = dict(full.givens), (Grid(n, n).from_margin(side) for side in SIDES)
        seen = [[len(set(accumulate((height[cell] for cell in line), max))) for line in lines] for lines in views]
        return cls(n, _clues(seen), full.givens)

    @property
    def margins(self) -> list[list[int | None]]:
        """The clues along the top, bottom, left and right."""
        seen = {(side, line): count for side, line, count in self.clues}
        return [[seen.get((side, line)) for line in range(self.n)] for side in SIDES]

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
        object.__setattr__(self, "givens", checked_clues(self.givens, (n, n), range(1, n + 1)))

    @classmethod
    def read(cls, text: str) -> Self:
        board = read_board(_with_corners(text), TOKENS, square=True, largest=LARGEST + 2)
        n = board.shape[0] - 2
        if n < 1:
            raise InputError("a board needs a margin of clues on all four sides, with . where there is none")
        for cell, number in board.items():
            if cell.row in (0, n + 1) and cell.col in (0, n + 1):
                raise board.error(cell, "a corner must be blank, since the outer rows and columns are the clues")
            if number > n:
                raise board.error(cell, f"{number} is too large for a board of {n}×{n} inside its margin of clues")
        top, *rows, bottom = board
        margins = [top[1:-1], bottom[1:-1], [row[0] for row in rows], [row[-1] for row in rows]]
        return cls(n, _clues(margins), Board.flat((n, n), (cell for row in rows for cell in row[1:-1])).items())

    def write(self) -> str:
        top, bottom, left, right = self.margins
        inside = zip(left, Board.sparse((self.n, self.n), self.givens), right, strict=True)
        rows = [[None, *top, None], *([first, *row, last] for first, row, last in inside), [None, *bottom, None]]
        return write_board(rows, TOKENS, spaced=True)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        game.options("d")
        n = _side(game.shape)
        listed, givens = game.fields(1, 2)
        clues = [read_number(clue) if clue else None for clue in listed.split("/")]
        if len(clues) != 4 * n:
            raise InputError(f"the game ID has {len(clues)} places for clues, but a board of {n}×{n} has {4 * n}")
        return cls(n, _clues(Board.flat((4, n), clues)), tatham.read_numbers(givens, (n, n)).items() if givens else ())

    def to_tatham(self) -> GameId:
        checked_number(self.n, range(3, 10), "for Towers, the size")
        clues = "/".join(str(clue or "") for margin in self.margins for clue in margin)
        givens = tatham.write_numbers(Board.sparse((self.n, self.n), self.givens))
        return GameId(str(self.n), f"{clues},{givens}" if self.givens else clues)

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        n = _side(link.shape)
        margins, rest = puzzlink.take_numbers(link.body, (4, n))
        return cls(n, _clues(margins), puzzlink.read_numbers(rest, (n, n)).items())

    def to_puzzlink(self) -> Link:
        if self.givens:
            raise InputError("puzz.link's skyscrapers have no given heights; convert to tatham, text or json")
        return Link("skyscrapers", (self.n, self.n), puzzlink.write_numbers(self.margins))


def shows(line: Expr, seen: int) -> Expr:
    """Walk along a line of different heights, keeping the tallest so far and how many have been seen."""
    n = len(line)
    moves = {
        ((step, tallest, count), height): (step + 1, max(tallest, height), count + (height > tallest))
        for step in range(n)
        for tallest in range(step, n + 1)  # the tallest of `step` different heights is at least that
        for count in range(min(step, seen) + 1)
        for height in range(1, n + 1)
        if height != tallest
    }
    return automaton(line, moves, start=(0, 0, 0), accept=[(n, n, seen)])


def _clues(margins: Iterable[Iterable[int | None]]) -> tuple[Clue, ...]:
    sides = zip(SIDES, margins, strict=True)
    return tuple(Clue(side, line, seen) for side, row in sides for line, seen in enumerate(row) if seen is not None)


def _side(shape: tuple[int, int]) -> int:
    if shape[0] != shape[1]:
        raise InputError(f"the board is {shape[0]}×{shape[1]}, but skyscrapers must be square")
    return checked_number(shape[0], range(1, LARGEST + 1), "the size")


def _with_corners(text: str) -> str:
    """Fill in the corners if the top and bottom margins leave them out."""
    lines = text.removeprefix("\ufeff").splitlines()
    rows = [at for at, line in enumerate(lines) if re.fullmatch(r"[\s|]*(?:[0-9._-]{1,2}(?:[\s|]+|$))+", line)]
    widths = [len(lines[at].replace("|", " ").split()) for at in rows]
    n = len(rows) - 2
    if n > 0 and widths == [n, *[n + 2] * n, n]:
        for at in (rows[0], rows[-1]):
            lines[at] = " ".join([".", *lines[at].replace("|", " ").split(), "."])
        return "\n".join(lines)
    return text


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Skyscrapers]
