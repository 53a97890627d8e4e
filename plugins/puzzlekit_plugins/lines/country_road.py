"""Country Road."""

from typing import Any

from puzzlekit import Chance, Grid, Model, PencilPuzzle, RoomLayout, Tour, answers, codes, fields


class CountryRoad(PencilPuzzle):
    """Draw one loop that visits each room once, and passes through as many of its cells as its number says.

    Of two cells that face each other across a border, at least one is on the loop.
    The loop joins the middles of cells, and never crosses or touches itself.
    """

    rooms = fields.Rooms()
    clues = fields.RoomNumbers(rooms, range(1000))
    loose = fields.LooseBorders(rooms)
    skipping = fields.Setting(False, "The loop may leave some rooms out.")
    answer = answers.Paths()

    example_text = "4....1/....../4.2.../.1..12/..2.../......; rooms: AABBBC/AABBCC/DDEEFF/DGEEHI/DGJKHI/LLJKKI"
    puzzlink = codes.PuzzLink(
        "country", codes.Borders(rooms, loose=loose), codes.HexNumbers(clues), flags={"e": skipping}
    )
    bands = (2, 3.5)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        clues, pairs = fields.Clues(clue for clue in self.clues if clue[1]), self.rooms.borders  # a 0 says nothing
        in_room = lines.visited[self.rooms.at(clues.cells)].sum(axis=1)
        model.rule("the room at {} has {} of its cells on the loop", in_room == clues.values, each=clues)
        model.rule("{} or {}, across a border, is on the loop", lines.visited[pairs].any(axis=1), each=pairs)
        lines.visit_rooms_once(model, self.rooms, or_never=self.skipping)
        lines.form_one_loop(model, or_none=self.skipping and not self.rooms.neighbours.size)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10, skipping: bool = False) -> Any:
        tour = Tour.random(Grid(rows, cols), chance, share=0.75)
        rooms = tour.random_rooms(chance, range(3, 7))
        return rooms and cls._numbered(tour, rooms, skipping)

    def mend(self, chance: Chance, solution: Any, rival: Any) -> Any:
        return self._numbered(tour := Tour(solution), tour.mended_rooms(chance, self.rooms, rival), self.skipping)

    @classmethod
    def _numbered(cls, tour: Tour, rooms: RoomLayout, skipping: bool) -> Any:
        clues = [(room[0], sum(int(tour.visited[cell]) for cell in room)) for room in rooms.cells]
        return cls(*tour.grid.shape, rooms, clues, skipping=skipping), tour.solution
