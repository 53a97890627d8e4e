"""Yin-Yang, also called Shiromaru-Kuromaru."""

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, connected, fields, one_run_on_rim, unchequered


class YinYang(PencilPuzzle):
    """Put a black or a white stone in every cell, so that the stones of each colour are in one piece.

    No 2×2 block is all of one colour.
    """

    givens = fields.Givens({"w": 0, "b": 1})
    answer = answers.Symbols(["white", "black"])

    known_as = ("Yin-Yang", "Shiromaru-Kuromaru")
    example_text = """
        . . . b . . . . . .
        . . . . . b . . b .
        . . w . . . b . w .
        . b . . w b . w . .
        . . . . . b w b w .
        . w . w . . w . . .
        . . . . b . . . w .
        . . w . . . . w w .
        . . w . . . . . . .
        . . . . . . . . . .
    """
    puzzlink = codes.PuzzLink("yinyang", codes.Triples(givens, first=0, second=1))
    rules_ignore_givens = True

    def rules(self, model: Model, black: Expr) -> None:
        blocks = self.grid.blocks(2, 2)
        model.rule("the 2×2 block at {} is not all black", ~black[blocks].all(axis=1), each=blocks)
        model.rule("the 2×2 block at {} is not all white", black[blocks].any(axis=1), each=blocks)
        model.rule("the 2×2 block at {} cannot be chequered without cutting a colour", unchequered(black), each=blocks)
        model.rule("each colour makes at most one run round the edge, as they cannot cross", one_run_on_rim(black))
        model.rule("the black stones are all in one piece", connected(black))
        model.rule("the white stones are all in one piece", connected(~black))
