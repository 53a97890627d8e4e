"""Heyawake."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, RoomLayout, answers, codes, connected, fields

AREAS = (2, 3, 4, 4, 5, 6, 6, 6, 8, 8, 9, 9, 10, 12, 12, 15)
TRIES = 20


class Heyawake(PencilPuzzle):
    """Shade cells so that no straight run of unshaded cells crosses two borders of rooms.

    Shaded cells never share a side, and the unshaded cells are all in one piece. A number counts the shaded cells of
    its room.
    """

    rooms = fields.Rooms()
    clues = fields.RoomNumbers(rooms, range(10_000))
    loose = fields.LooseBorders(rooms)
    answer = answers.Shading()

    example_text = "https://puzz.link/p?heyawake/10/10/a0ldaqnlfaeklpb9ij1vu06c627ou6vp3us1i3g2i00h1i1g2j1g1g1"
    puzzlink = codes.PuzzLink("heyawake heyawacky", codes.Borders(rooms, loose=loose), codes.HexNumbers(clues))
    bands = (2, 3.5)

    def rules(self, model: Model, shaded: Expr) -> None:
        pairs, spans = self.grid.pairs(), self.rooms.spans(2)
        in_room = shaded[self.rooms.at(self.clues.cells)].sum(axis=1)
        model.rule("the room at {} has {} shaded", in_room == self.clues.values, each=self.clues)
        model.rule("{} and {} are not both shaded", shaded[pairs].sum(axis=1) <= 1, each=pairs)
        model.rule(_crosses, shaded[spans].any(axis=1), each=spans)
        if min(self.grid.shape) > 1:  # this follows from the next rule, but is far easier to see
            model.rule("{} is not walled in", ~shaded[self.grid.neighbours()].all(axis=1), each=list(self.grid))
        model.rule("the unshaded cells are all in one piece", connected(~shaded))
        model.rule("some cell is shaded", shaded.any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        grid = Grid(rows, cols)
        rooms = RoomLayout(grid.labels(grid.random_rectangles(chance, AREAS)))
        found = chance.solution(cls(rows, cols, rooms))
        return found and (cls(rows, cols, rooms, _clues(rooms, found["cells"])), found)

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        """Divide the rooms at a doubtful cell afresh, so that the solution stands and the rival falls."""
        grid, shaded = self.grid, solution["cells"]
        if shaded.size < 25:  # chance is enough, and a level out of reach is given up sooner
            return None
        for (cell,) in chance.shuffled(grid.each(shaded != rival["cells"])) * TRIES:
            freed = set[Cell]().union(*self.rooms.at([cell, *chance.shuffled(grid.beside(cell))[:2]]))
            kept = [room for room in self.rooms.cells if room[0] not in freed]
            rooms = RoomLayout(grid.labels(kept + grid.random_rectangles(chance, AREAS, freed)))
            if (clues := _clues(rooms, shaded)) and clues != _clues(rooms, rival["cells"]):
                return replace(self, rooms=rooms, clues=clues)
        return None


def _clues(rooms: RoomLayout, shaded: Any) -> list[tuple[Cell, int]]:
    """A number for every room, or none at all if an unshaded run crosses two borders."""
    flat = np.append(shaded, 0)  # the padding of a group points at the last entry
    counts = flat[rooms.cells.index].sum(axis=1).tolist()
    return list(zip(rooms.firsts, counts, strict=True)) if flat[rooms.spans(2).index].any(axis=1).all() else []


def _crosses(*span: Cell) -> str:
    return f"the run from {span[0]} to {span[-1]} crosses two borders and so has a shaded cell"
