from puzzlekit import PencilPuzzle, answers, codes, connected, fields, implies, rays


class YajisanKazusan(PencilPuzzle):
    """Shade cells, no two side by side, and leave the rest in one piece.

    An unshaded arrow counts the shaded cells that it points at. A shaded one means nothing.
    """

    clues = fields.Arrows(range(100))
    answer = answers.Shading()
    example_text = ". . . . . / 2< . . 0< . / . 0v . . . / . . . 2^ . / . 2v 1^ . 3v"
    puzzlink = codes.PuzzLink("yajikazu", codes.NumberedArrows(clues))

    def rules(self, model, shaded):
        cells, arrows, pairs = self.clues.cells, self.clues.values, self.grid.pairs()
        ahead = shaded[rays(self.grid, cells, [arrow.direction for arrow in arrows])].sum(axis=1)
        truthful = implies(~shaded[cells], ahead == [arrow.number for arrow in arrows])
        model.rule("{} is shaded, or else its clue {} is true", truthful, each=self.clues)
        model.rule("{} and {} are not both shaded", ~shaded[pairs].all(axis=1), each=pairs)
        model.rule("the unshaded cells are in one piece", connected(~shaded))
