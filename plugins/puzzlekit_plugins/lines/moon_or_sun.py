"""Moon or Sun."""

from typing import Any

import numpy as np

from puzzlekit import Cell, Chance, Grid, Model, PencilPuzzle, Tour, answers, codes, fields

Mark = tuple[Cell, str]
SORTS = ("sun", "moon")


class MoonOrSun(PencilPuzzle):
    """Draw one loop that visits each room once, and passes through all its moons or all its suns, in turn.

    In each room it passes at least one mark, and none of the other sort. After a room of moons comes a room of suns.
    The loop joins the middles of cells, and never crosses or touches itself.
    """

    rooms = fields.Rooms()
    marks = fields.Symbols(dict.fromkeys("sSoO☉☀", "sun") | dict.fromkeys("mM☾☽", "moon"))
    loose = fields.LooseBorders(rooms)
    answer = answers.Paths()

    known_as = ("Moon or Sun",)
    example_text = ".s...m/m.s.../.msm../....m./sm.sm./m.s...; rooms: AAAABB/AAAABB/CDDDDB/CDDDDB/CDDDBB/EEFFBB"
    puzzlink = codes.PuzzLink("moonsun", codes.Borders(rooms, loose=loose), codes.Triples(marks, "sun", "moon"))
    bands = (2, 3)

    def rules(self, model: Model, lines: answers.Lines) -> None:
        rooms, borders, lead_of = self.rooms, self.rooms.borders, self._leads()
        leads, others = fields.Clues(self.lasting_clues()), fields.Clues(x for x in self.marks if lead_of[x] != x)

        def follows(cell: Cell, sort: str) -> str:
            return f"the loop passes both or neither of the {sort}s at {lead_of[cell, sort][0]} and {cell}"

        alike = lines.visited[others.cells] == lines.visited[[lead_of[mark][0] for mark in others]]
        model.rule(follows, alike, each=others)
        suns, moons = ((lines.visited & self.grid.mask(leads.of(sort)))[rooms.cells].any(axis=1) for sort in SORTS)
        firsts = self.grid.each(rooms.firsts)
        model.rule("the loop passes suns or moons, but not both, in the room at {}", suns != moons, each=firsts)
        here, there = np.ravel(rooms)[borders.index.T]  # these are one room where a border is loose
        alternates = lines.between(borders) <= (suns[here] != suns[there]) | (here == there)
        model.rule("any line from {} to {} must join a room of suns to one of moons", alternates, each=borders)
        lines.visit_rooms_once(model, rooms)
        lines.form_one_loop(model)

    def lasting_clues(self) -> list[Mark]:
        return sorted(set(self._leads().values()))

    def _leads(self) -> dict[Mark, Mark]:
        """For each mark, the one of its sort that is nearest to halfway through its room.

        The rules of a room speak only of these, so the generator can drop any other mark by switching off one rule.
        """
        lead_of, sort_at = dict[Mark, Mark](), dict(self.marks)
        for room in self.rooms.cells:
            outwards = [room[at] for at in sorted(range(len(room)), key=lambda at: abs(at - len(room) // 2))]
            for sort in SORTS:
                if alike := [(cell, sort) for cell in outwards if sort_at.get(cell) == sort]:
                    lead_of |= dict.fromkeys(alike, alike[0])
        return lead_of

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """Put the sort of its room in each cell of the loop, and the other sort in every other cell."""
        tour = Tour.random(Grid(rows, cols), chance, share=0.7, straightness=1.5)
        if not (rooms := tour.random_rooms(chance, range(3, 8))):
            return None
        order = list(dict.fromkeys(rooms[row][col] for row, col in tour.cells))
        is_sun = (np.argsort(order)[np.array(rooms)] + tour.visited) % 2
        return cls(rows, cols, rooms, [(cell, "sun" if is_sun[cell] else "moon") for cell in tour.grid])
