"""Detour."""

from typing import Any

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields


class Detour(PencilPuzzle):
    """Draw one loop through every cell, so that each number counts the turns that the loop makes in its room.

    The loop joins the middles of cells, and never crosses or touches itself. It may enter a room any number of times.
    """

    rooms = fields.Rooms()
    clues = fields.RoomNumbers(rooms, range(1000))
    answer = answers.Paths()

    example_text = "..1..5/....../2.2.../...2../.3..../......; rooms: AABBBC/AABBCC/DAEECC/DDEFFF/DGEEHH/GGGHHI"
    puzzlink = codes.PuzzLink("detour", codes.Borders(rooms), codes.HexNumbers(clues))
    bands = (2, 3.5)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        turns = lines.turns()
        model.rule(_counts, turns[self.rooms.at(self.clues.cells)].sum(axis=1) == self.clues.values, each=self.clues)
        lines.form_one_loop(model, everywhere=True)
        model.rule("the loop passes through {}, turning or going straight", turns + lines.straight() == 1)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        tour = Tour.random(grid := Grid(rows, cols), chance)
        rooms = grid.labels(grid.random_cages(chance, [2, 3, 3, 4, 4, 5]))
        return chance.clued(cls(rows, cols, rooms), tour.solution)

    def mend(self, chance: Chance, solution: Any, rival: Any) -> Any:
        return chance.mended(self, solution, rival)


def _counts(cell: Cell, turns: int) -> str:
    return f"the loop makes {turns or 'no'} turn{'s' * (turns != 1)} in the room at {cell}"
