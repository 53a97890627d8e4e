"""Cave, also called Corral or Bag."""

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, connected, fields, pieces, sees, unchequered


class Cave(PencilPuzzle):
    """Shade walls round one connected cave, so that every wall reaches the edge of the board.

    A number stays unshaded. It counts the cells that it sees in its row and its column as far as a wall, itself
    included.
    """

    clues = fields.Numbers(range(1, 1000), unknown=True)
    answer = answers.Shading(outside=clues)

    known_as = ("Corral", "Bag")
    example_text = """
         .  . 11  .  .  4  .  .  .  .
         .  . 12  .  .  .  .  .  3  .
         4  4  .  .  .  .  7  .  .  .
         .  .  .  .  4  .  .  5  .  .
         3  .  .  .  .  .  .  .  .  .
         . 10  .  .  . 13  .  9 11  .
         3  .  .  .  .  . 10  .  .  6
         .  .  .  .  .  .  .  .  .  .
         .  2  .  .  3  .  3  .  4  .
         .  .  .  .  .  .  .  .  .  .
    """
    puzzlink = codes.PuzzLink("cave bag", codes.HexNumbers(clues))

    def rules(self, model: Model, wall: Expr) -> None:
        known, blocks = self.clues.known, self.grid.blocks(2, 2)
        model.rule("{} sees {} cells", sees(~wall, known, itself=True), each=known)
        model.rule(
            "the 2×2 block at {} cannot be chequered without cutting something off", unchequered(wall), each=blocks
        )
        model.rule("the unshaded cells are all in one piece", connected(~wall))
        model.rule("every shaded piece reaches the edge of the board", pieces(wall).reach())
        model.rule("some cell is shaded", wall.any())
