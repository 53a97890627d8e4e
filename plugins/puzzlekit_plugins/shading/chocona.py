"""Chocona."""

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, fields


class Chocona(PencilPuzzle):
    """Shade cells so that every shaded piece is a filled rectangle. A number counts the shaded cells of its room.

    A rectangle may lie across borders, and two of them may touch at a corner.
    """

    rooms = fields.Rooms(sizes=(1, 3, 4, 4, 5, 6, 6, 8, 9, 10))
    clues = fields.RoomNumbers(rooms, range(10_000))
    answer = answers.Shading()

    example_text = "https://puzz.link/p?chocona/10/10/j08s769iip9mbisr52iqvd8tn2k4ms3inlfog6g610146530235150132"
    puzzlink = codes.PuzzLink("chocona", codes.Borders(rooms), codes.HexNumbers(clues))
    bands = (2, 3)

    def rules(self, model: Model, shaded: Expr) -> None:
        in_room, blocks = shaded[self.rooms.at(self.clues.cells)].sum(axis=1), self.grid.blocks(2, 2)
        model.rule("the room at {} has {} shaded", in_room == self.clues.values, each=self.clues)
        # A piece is a rectangle just if it has no inner corner.
        square = shaded[blocks].sum(axis=1) != 3
        model.rule("the 2×2 block at {} cannot have just three shaded, which is no rectangle", square, each=blocks)
        model.rule("some cell is shaded", shaded.any())
