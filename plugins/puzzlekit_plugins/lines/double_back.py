"""Double Back."""

from dataclasses import replace
from typing import Any

from puzzlekit import Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields

RESTART = 1 / 30
"""Most boards are mended in twenty changes, and one that takes far longer is best given up for a new one."""


class DoubleBack(PencilPuzzle):
    """Draw one loop through every white cell that visits each room exactly twice.

    The loop joins the middles of cells, and never crosses or touches itself.
    """

    walls = fields.Cells()
    rooms = fields.Rooms(outside=walls)
    loose = fields.LooseBorders(rooms)
    answer = answers.Paths(outside=walls)

    example_text = "rooms: AABBC#/AAB#CC/DDEFCG/HHEFFG/EEEIII/EEEIII"
    puzzlink = codes.PuzzLink("doubleback", codes.Borders(rooms, loose=loose), codes.Bits(walls, optional=True))
    bands = (2, 4)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        crossings = lines.crossings(self.rooms)
        model.rule("the loop visits the room at {} twice", crossings == 4, each=self.rooms.firsts)
        lines.form_one_loop(model, everywhere=True, or_none=True)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        tour = Tour.random(Grid(rows, cols), chance, share=0.92)
        rooms = tour.random_rooms(chance, range(1, 3), visits=2)
        return rooms and (cls(rows, cols, rooms=rooms), tour.solution)

    def mend(self, chance: Chance, solution: Any, rival: Any) -> Any:
        if chance.fraction() < RESTART:
            return None
        return replace(self, rooms=Tour(solution).mended_rooms(chance, self.rooms, rival))
