"""Easy as ABC, also called ABC End View."""

from string import ascii_uppercase
from typing import Any

from puzzlekit import Chance, Expr, Model, PencilPuzzle, Scene, answers, automaton, codes, fields
from puzzlekit_plugins import limits


class EasyAsAbc(PencilPuzzle):
    """Put each of the first few letters once in every row and every column, and leave the other cells empty.

    A letter outside the board is the first one that is met in its row or its column from that side. A circle holds
    a letter.
    """

    n: int
    letters = fields.Setting(3, "How many letters there are.", range(1, 24), always_written=True)
    clues = fields.Margins(letters=True)
    givens = fields.Givens()
    circles = fields.Cells("?○", "circle")
    answer = answers.Letters(letters)

    known_as = ("Easy as ABC", "ABC End View", "Buchstabensalat")
    example_text = "letters: 4; ...A.A./B....../B....../C....../......D/......./...CA.."
    puzzlink = codes.PuzzLink(
        "easyasabc",
        codes.Parameter(letters),
        codes.HexNumbers(clues),
        codes.HexNumbers([givens, circles], optional=True),
    )
    largest = limits.CLUED_LATIN_SIDE

    def rules(self, model: Model, cells: Expr) -> None:
        gaps = max(self.n - self.letters, 0)
        for name, lines in ("row", cells), ("column", cells.T):
            for value, letter in enumerate(ascii_uppercase[: self.letters], 1):
                model.rule(f"{name} {{}} has exactly one {letter}", lines.count(value, axis=1) == 1)
            model.rule(f"{name} {{}} has {gaps or 'no'} empty cell{'s' * (gaps != 1)}", lines.count(0, axis=1) == gaps)
        model.rule("the circle at {} holds a letter", cells[list(self.circles)] != 0, each=self.circles)
        for clue in self.clues:
            line = cells[self.grid.from_margin(clue.side)][clue.line]
            sentence = f"{ascii_uppercase[clue.number - 1]} comes first in {clue.about} from the {clue.side}"
            model.rule(sentence, _comes_first(line, clue.number, gaps), each=[clue])

    def blank_scene(self) -> Scene:
        return super().blank_scene().caption(f"Letters: {' '.join(ascii_uppercase[: self.letters])}")

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 6, letters: int | None = None) -> Any:
        """Unless told otherwise, leave two cells of a line empty, or one on a small board."""
        return chance.clued(cls(n, letters or max(n - 1 - (n > 5), 1)))


def _comes_first(line: Expr, letter: int, gaps: int) -> Expr:
    """The letter follows no more than all the line's empty cells, and does not come again."""
    moves = {(empty, 0): empty + 1 for empty in range(gaps)} | {(empty, letter): -1 for empty in range(gaps + 1)}
    moves |= {(-1, value): -1 for value in range(len(line) + 1) if value != letter}
    return automaton(line, moves, start=0, accept=[-1])
