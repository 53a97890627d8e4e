"""Moon or Sun."""

from typing import Any

import numpy as np

from puzzlekit import Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields


class MoonOrSun(PencilPuzzle):
    """Draw one loop that visits each room once, and passes through all its moons or all its suns, in turn.

    In each room it passes at least one mark, and none of the other sort. After a room of moons comes a room of suns.
    The loop joins the middles of cells, and never crosses or touches itself.
    """

    rooms = fields.Rooms()
    marks = fields.Symbols(dict.fromkeys("sSoO☉☀", "sun") | dict.fromkeys("mM☾☽", "moon"))
    loose = fields.LooseBorders(rooms)
    answer = answers.Paths()

    example_text = ".s...m/m.s.../.msm../....m./sm.sm./m.s...; rooms: AAAABB/AAAABB/CDDDDB/CDDDDB/CDDDBB/EEFFBB"
    puzzlink = codes.PuzzLink("moonsun", codes.Borders(rooms, loose=loose), codes.Triples(marks, "sun", "moon"))
    bands = (2, 3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        rooms, borders, room_of, passed = self.rooms, self.rooms.borders, np.array(self.rooms), {}
        for sort in "sun", "moon":
            marks = self.grid.mask(self.marks.of(sort))
            passed[sort] = (lines.visited & marks)[rooms.cells].any(axis=1)
            sentence = f"the loop passes the {sort} at {{}} if it passes any {sort} of that room"
            model.rule(sentence, lines.visited[marks] >= passed[sort][room_of[marks]], each=self.grid.each(marks))
        one_sort = passed["sun"] != passed["moon"]
        model.rule("the loop passes suns or moons, but not both, in the room at {}", one_sort, each=rooms.firsts)
        here, there = room_of.ravel()[borders.index.T]  # these are one room where a border is loose
        alternates = lines.between(borders) <= (passed["sun"][here] != passed["sun"][there]) | (here == there)
        model.rule("any line from {} to {} must join a room of suns to one of moons", alternates, each=borders)
        lines.visit_rooms_once(model, rooms)
        lines.form_one_loop(model)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """Put the sort of its room in each cell of the loop, and the other sort in every other cell."""
        tour = Tour.random(Grid(rows, cols), chance, share=0.7, straightness=1.5)
        if not (rooms := tour.random_rooms(chance, range(3, 8))):
            return None
        order = list(dict.fromkeys(rooms[row][col] for row, col in tour.cells))
        is_sun = (np.argsort(order)[np.array(rooms)] + tour.visited) % 2
        return cls(rows, cols, rooms, [(cell, "sun" if is_sun[cell] else "moon") for cell in tour.grid])
