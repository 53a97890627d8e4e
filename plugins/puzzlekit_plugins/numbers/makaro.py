"""Makaro."""

from puzzlekit import Expr, Model, PencilPuzzle, all_different, answers, codes, fields, rays
from puzzlekit.fields import Arrow
from puzzlekit_plugins import limits

WALLS = {"a": "?", "b": Arrow("up"), "c": Arrow("down"), "d": Arrow("left"), "e": Arrow("right")}
TOKENS = WALLS | {f"{'-' * (less > 9)}{less}": less + 1 for less in range(100)}
"""A link has each number less one. The ? is a wall with no arrow."""


class Makaro(PencilPuzzle):
    """Fill each room with the numbers from 1 to its size, so that each arrow points at the largest number beside it.

    That number is larger than the others beside the arrow. Equal numbers never share a side.
    """

    walls = fields.Cells()
    arrows = fields.Arrows(on=walls)
    rooms = fields.Rooms(outside=walls, sizes=(2, 2, 3, 3, 4, 5))
    givens = fields.Givens(blanks=".-_0?")
    answer = answers.Numbers(rooms)

    example_text = (
        "https://puzz.link/p?makaro/8/8/vm7st8pcv8mg5pv9rcvu8tcg0gchag21h31gejei3e40i1je4g0h02h1chdg4g041121gbhd"
    )
    puzzlink = codes.PuzzLink("makaro", codes.Borders(rooms), codes.Table([givens, arrows], TOKENS, skip="g"))
    droppable = ("givens",)
    largest = limits.NUMBERED_ROOMS_SIDE
    bands = (1, 1.5)

    def rules(self, model: Model, cells: Expr) -> None:
        rooms, borders = self.rooms, self.rooms.borders
        once = all_different(cells[rooms.cells], axis=1)
        model.rule("the room at {} has each of its numbers once", once, each=rooms.firsts, subject="the room at {}")
        model.rule("the neighbours {} and {} differ", all_different(cells[borders], axis=1), each=borders)
        aims = rays(self.grid, self.arrows.cells, [str(arrow.direction) for arrow in self.arrows.values], reach=1)
        for clue, aim in zip(self.arrows, aims, strict=True):
            target, others = cells[list(aim)].sum(), cells[[to for to in self.grid.beside(clue[0]) if to not in aim]]
            largest = (target > 0) & (target > others).all()
            model.rule("the arrow at {} points at the largest number beside it", largest, each=[clue])
