"""Canal View."""

from puzzlekit import Cell, Expr, Model, PencilPuzzle, answers, codes, connected, fields, sees


class CanalView(PencilPuzzle):
    """Shade one connected canal with no 2×2 pool, so that each number sees that many cells of it.

    A number stays unshaded. It counts the shaded cells that run from it in a straight line, in all four directions.
    """

    clues = fields.Numbers(range(1000), unknown=True)
    answer = answers.Shading(outside=clues)

    example_text = """
        . . . . . 7 . . 3 .
        . . . . . . . . . .
        . . . . 2 . . 3 . .
        3 . . . . 6 . . . .
        . . . . . . 1 . . .
        . . 0 . . . . . . .
        2 . . . . 2 . . . 3
        4 . . . . . . . 3 .
        1 2 . . 7 . . . 3 .
        . . . . . . . . . .
    """
    puzzlink = codes.PuzzLink("canal", codes.HexNumbers(clues))

    def rules(self, model: Model, canal: Expr) -> None:
        known, blocks = self.clues.known, self.grid.blocks(2, 2)
        model.rule(_sees, sees(canal, known), each=known)
        model.rule("the 2×2 block at {} is not all shaded", ~canal[blocks].all(axis=1), each=blocks)
        model.rule("the shaded cells are all in one piece", connected(canal))


def _sees(cell: Cell, number: int) -> str:
    return f"{cell} sees {number or 'no'} shaded cell{'s' * (number != 1)}"
