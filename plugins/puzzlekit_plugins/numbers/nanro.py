"""Nanro."""

import numpy as np

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, connected, element, fields
from puzzlekit_plugins import limits


class Nanro(PencilPuzzle):
    """Number some cells of each room, each with the count of the numbered cells in that room.

    The numbered cells are all in one piece, with no 2×2 block. Equal numbers never meet across a border.
    A circle holds a number.
    """

    rooms = fields.Rooms(sizes=(3, 3, 4, 4, 5, 5, 6, 7))
    givens = fields.Givens()
    circles = fields.Cells("?o", "circle")
    loose = fields.LooseBorders(rooms)
    answer = answers.Numbers(rooms, empty=True)

    example_text = "https://puzz.link/p?nanro/8/8/36oren9b769082toc62faqggl55h6g25g5g2l42g2i34g55g3g3g4l4j2k2i2"
    puzzlink = codes.PuzzLink("nanro", codes.Borders(rooms, loose=loose), codes.HexNumbers([givens, circles]))
    largest = limits.NUMBERED_ROOMS_SIDE

    def rules(self, model: Model, cells: Expr) -> None:
        rooms, blocks, numbered = self.rooms, self.grid.blocks(2, 2), cells > 0
        counts = numbered[rooms.cells].sum(axis=1)
        model.rule("the room at {} has a number", counts >= 1, each=rooms.firsts)
        # Unlike a bare sum, a value that is looked up has candidates of its own, which the room's cells then share.
        numbers = element(np.arange(max(rooms.sizes) + 1), counts)
        counted = ((cells == 0) | (cells == numbers[np.array(rooms)]))[rooms.cells].all(axis=1)
        model.rule("each number in the room at {} counts its numbered cells", counted, each=rooms.firsts)
        model.rule("the circle at {} holds a number", numbered[list(self.circles)], each=self.circles)
        one, other = cells[rooms.borders].T
        model.rule("{} and {} do not hold equal numbers", (one != other) | (one == 0), each=rooms.borders)
        model.rule("the 2×2 block at {} is not all numbered", ~numbered[blocks].all(axis=1), each=blocks)
        model.rule("the numbered cells are all in one piece", connected(numbered))
