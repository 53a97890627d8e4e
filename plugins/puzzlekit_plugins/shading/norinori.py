"""Norinori."""

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, fields, implies


class Norinori(PencilPuzzle):
    """Shade two cells in each room, so that the shaded cells form dominoes.

    Each shaded cell shares a side with exactly one other. A domino may lie across a border.
    """

    rooms = fields.Rooms(sizes=(2, 2, 3, 4, 4, 5, 6, 7, 9))
    answer = answers.Shading()

    example_text = "https://puzz.link/p?norinori/10/10/hhbmmehp4gskqct2l9c6jo7d9qfnub8qjsbm"
    puzzlink = codes.PuzzLink("norinori", codes.Borders(rooms))

    def rules(self, model: Model, shaded: Expr) -> None:
        in_room = shaded[self.rooms.cells].sum(axis=1)
        beside = shaded[self.grid.neighbours()].sum(axis=1).reshape(self.rows, self.cols)
        model.rule("the room at {} has two shaded cells", in_room == 2, each=self.rooms.firsts)
        model.rule("a shaded cell at {} needs a shaded neighbour", implies(shaded, beside >= 1))
        model.rule("a shaded cell at {} may have only one shaded neighbour", implies(shaded, beside <= 1))
