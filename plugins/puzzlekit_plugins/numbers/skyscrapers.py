"""Skyscrapers, which Simon Tatham calls Towers."""

from itertools import accumulate
from typing import Self

from puzzlekit import Chance, Expr, Model, PencilPuzzle, all_different, answers, automaton, codes, fields
from puzzlekit_plugins import limits


class Skyscrapers(PencilPuzzle):
    """Put a building in every cell, so that each row and column has one of each height, counting up from 1.

    A number outside the board says how many buildings can be seen from there. A taller building hides every shorter
    one behind it.
    """

    n: int
    clues = fields.Margins()
    givens = fields.Givens()
    answer = answers.Numbers()

    known_as = ("Towers", "Buildings")
    example_text = ".52..../......./3....../2.....2/2.....3/1.....4/...22.."
    tatham = codes.Tatham("towers", codes.Listed(clues), codes.Decimals(givens, optional=True), least=3, most=9)
    puzzlink = codes.PuzzLink(
        "skyscrapers skyscraper building", codes.HexNumbers(clues), codes.HexNumbers(givens, optional=True)
    )
    largest = limits.CLUED_LATIN_SIDE
    rules_ignore_givens = True
    bands = (0.39, 2)

    def rules(self, model: Model, cells: Expr) -> None:
        model.rule("row {} holds each height once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each height once", all_different(cells, axis=0), subject="column {}")
        views = {side: cells[self.grid.from_margin(side)] for side in {clue.side for clue in self.clues}}
        for clue in self.clues:
            sentence = f"{clue.about} shows {clue.number} of its {self.n} different heights from the {clue.side}"
            model.rule(sentence, _shows(views[clue.side][clue.line], clue.number), each=[clue])

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 5) -> Self | None:
        """A random Latin square, with every height given and every view counted."""
        if (full := chance.filled(cls(n))) is None:
            return None
        height = dict(full.givens)
        views = [(side, *each) for side in fields.SIDES for each in enumerate(full.grid.from_margin(side))]
        seen = [(side, line, len(set(accumulate(map(height.__getitem__, view), max)))) for side, line, view in views]
        return cls(n, seen, full.givens)


def _shows(line: Expr, seen: int) -> Expr:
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
