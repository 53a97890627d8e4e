"""Kojun: a whole plugin in one file."""

from puzzlekit import Expr, Model, PencilPuzzle, all_different, answers, fields


class Kojun(PencilPuzzle):
    """Fill each room of k cells with 1 to k. Within a room, a number is larger than the one directly below it.

    Equal numbers never share a side.
    """

    rooms = fields.Rooms(sizes=(2, 3, 4, 5, 6))
    givens = fields.Givens()
    answer = answers.Numbers(rooms)
    example_text = ".54.3./...61./...23./.4...1/....4./.....3; rooms: ABBBBB/AACCBD/ECCCDD/EFCGDD/FFGGHH/FIIHHH"

    def rules(self, model: Model, cells: Expr) -> None:
        rooms = self.rooms
        once = all_different(cells[rooms.cells], axis=1)
        model.rule("the room at {} has each of its numbers once", once, each=rooms.firsts, subject="the room at {}")
        model.rule("{} differs from its neighbour {}", all_different(cells[rooms.borders], axis=1), each=rooms.borders)
        for upper, lower in rooms.joins:
            if upper.col == lower.col:
                model.rule(f"{upper} is larger than {lower} below it", cells[upper] > cells[lower])
