"""Futoshiki, which Simon Tatham calls Unequal, and its adjacent form."""

from typing import Self

from puzzlekit import Chance, Expr, InputError, Model, PencilPuzzle, Scene, all_different, answers, codes, fields, table
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.futoshiki import game_id, text


def _from_minarism(token: str) -> int:
    if token not in "gh":
        raise InputError("the link has difference clues between cells, a variant that is not supported")
    return " gh".index(token)


class Futoshiki(PencilPuzzle):
    """Put each number once in every row and column, so that every sign between two cells is true.

    The numbers count up from 1, and a sign points at the smaller one.
    """

    n: int
    givens = fields.Givens()
    signs = fields.Pairs("<")
    adjacent = fields.Setting(False, "Neighbours differ by 1 if a bar is between them, and only then.")
    bars = fields.Pairs("bar")
    answer = answers.Numbers()

    known_as = ("Unequal", "Hutosiki")
    example_text = "5:0,0,0R,2,0,0R,0U,0R,0,0D,0,0,0U,0L,0,0D,0L,0,0D,0,0,5,0U,0L,0,"
    read, write, split = classmethod(text.read), text.write, staticmethod(text.split)
    tatham, from_tatham, to_tatham = "unequal", classmethod(game_id.read), game_id.write
    puzzlink = codes.PuzzLink("minarism", codes.Tokens(signs, "[0-9a-h.-]", _from_minarism, " gh".__getitem__, "i"))
    largest = limits.LATIN_SIDE
    rules_ignore_givens = True
    droppable = ("givens", "signs")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.signs if self.adjacent else self.bars:
            raise InputError("the adjacent form has bars and the usual form has signs; a mixture is not supported")

    @property
    def bands(self) -> tuple[float, float]:  # type: ignore[override]
        """Bars and their absence say so much that such a puzzle seldom needs more than short trials."""
        return (1, 1.6) if self.adjacent else (1, 2)

    def rules(self, model: Model, cells: Expr) -> None:
        model.rule("row {} holds each number once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each number once", all_different(cells, axis=0), subject="column {}")
        if self.signs:
            smaller, larger = cells[list(self.signs)].T
            model.rule("{} is less than {}", smaller < larger, each=self.signs)
        unbarred = sorted(set(self.grid.pairs()) - set(self.bars)) if self.adjacent else []
        for pairs, gaps, words in (list(self.bars), [1], "1"), (unbarred, range(2, self.n), "more than 1"):
            if pairs:
                allowed = [(a, b) for a in range(1, self.n + 1) for b in range(1, self.n + 1) if abs(a - b) in gaps]
                model.rule("{} and {} differ by " + words, table(cells[pairs], allowed, axis=1), each=pairs)

    def blank_scene(self) -> Scene:
        return Scene(self.n, self.n, "boxes")

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 5, adjacent: bool = False) -> Self | None:
        """A random Latin square, with every number given and every sign or bar."""
        if (full := chance.filled(cls(n))) is None:
            return None
        number = dict(full.givens)
        pairs = [sorted(pair, key=number.__getitem__) for pair in full.grid.pairs()]
        bars = [(one, two) for one, two in pairs if number[two] - number[one] == 1]
        return cls(n, full.givens, adjacent=True, bars=bars) if adjacent else cls(n, full.givens, pairs)
