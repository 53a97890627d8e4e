"""Shimaguni."""

from puzzlekit import Expr, Model, PencilPuzzle, all_different, answers, codes, fields
from puzzlekit_plugins import limits


class Shimaguni(PencilPuzzle):
    """Shade one island of connected cells in each room. Islands never share a side.

    A number is the size of its room's island. The islands of two rooms that share a border differ in size.
    """

    rooms = fields.Rooms(sizes=(3, 4, 4, 5, 6, 7, 8, 9, 12))
    clues = fields.RoomNumbers(rooms, range(10_000))
    loose = fields.LooseBorders(rooms)
    answer = answers.Shading()

    example_text = "https://puzz.link/p?shimaguni/10/10/adal9nj4la9haij9i5d2rqi0d671hsc0bi4s3i62g9h8334g53"
    puzzlink = codes.PuzzLink("shimaguni", codes.Borders(rooms, loose=loose), codes.HexNumbers(clues))
    known_as = ("Islands",)
    largest = limits.PIECES_SIDE
    bands = (2, 3)

    def rules(self, model: Model, shaded: Expr) -> None:
        rooms, firsts, borders = self.rooms, self.rooms.firsts, self.rooms.borders
        sizes, numbered = shaded[rooms.cells].sum(axis=1), shaded[rooms.at(self.clues.cells)].sum(axis=1)
        has_island = ~self.grid.mask(self.clues.of(0)).flat[rooms.cells.index[:, 0]]  # the site lets a 0 stay empty
        model.rule("the room at {} has {} shaded", numbered == self.clues.values, each=self.clues)
        model.rule("the room at {} has an island", sizes >= has_island, each=firsts)
        model.rule("{} and {} are not both shaded across a border", ~shaded[borders].all(axis=1), each=borders)
        pairs = rooms.neighbours[has_island[rooms.neighbours].all(axis=1)]
        names = [(firsts[one], firsts[other]) for one, other in pairs]
        model.rule("the islands of the rooms at {} and {} differ in size", all_different(sizes[pairs], 1), each=names)
        for first, in_one_piece in zip(firsts, rooms.connected(shaded), strict=True):
            model.rule("the island of the room at {} is in one piece", in_one_piece, each=[first])
