"""Koburin."""

from puzzlekit import Cell, Expr, Model, PencilPuzzle, answers, codes, fields


class Koburin(PencilPuzzle):
    """Shade as many cells beside each number as it says, and draw one loop through all the other empty cells.

    Shaded cells never share a side, and need not be beside a number. The loop never crosses or touches itself.
    """

    clues = fields.Numbers(range(5), unknown=True)
    outside = fields.Setting(False, "Every shaded cell lies outside the loop.")
    diagonal = fields.Setting(False, "A number counts all eight cells round it.")
    answer = (answers.Paths(outside=clues), answers.Shading(outside=clues))

    example_text = "https://puzz.link/p?koburin/10/10/jcibh66bpbn56biapbjaga2ak6bl"
    puzzlink = codes.PuzzLink("koburin", codes.SmallNumbers(clues), flags={"b": None, "o": outside, "m": diagonal})
    droppable = ()  # the loop would have to pass through the cell of a dropped number

    def rules(self, model: Model, lines: answers.Lines, shaded: Expr) -> None:
        known = self.clues.known
        beside = shaded[self.grid.neighbours(known.cells, diagonal=self.diagonal)].sum(axis=1)
        model.rule(_counts, beside == known.values, each=known)
        lines.form_loop_round(model, shaded, outside=self.outside)


def _counts(cell: Cell, number: int) -> str:
    return f"{cell} has {number or 'no'} shaded cell{'s' * (number != 1)} next to it"
