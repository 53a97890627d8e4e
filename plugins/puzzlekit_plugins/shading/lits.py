"""LITS."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from puzzlekit import (
    Cell,
    Chance,
    Expr,
    Grid,
    Groups,
    Model,
    MovingRooms,
    PencilPuzzle,
    Placements,
    answers,
    codes,
    connected,
    fields,
)

TETROMINOES = {"L": "#./#./##", "I": "####", "T": "###/.#.", "S": ".##/##."}
JITTER = 12  # how far the packing of a new solution strays from a strict sweep


class Lits(PencilPuzzle):
    """Shade four connected cells in each room. All the shaded cells are in one piece, with no 2×2 block.

    Two of these tetrominoes that share a side have different shapes, however they are turned or mirrored.
    """

    rooms = fields.Rooms()
    loose = fields.LooseBorders(rooms)
    answer = answers.Shading()

    known_as = ("LITS", "Nuruomino")
    example_text = "https://puzz.link/p?lits/10/10/25cl5jbatp9imenb8is5bu40bakm07faak4o"
    puzzlink = codes.PuzzLink(
        "lits", codes.Borders(rooms, loose=loose), flags={"c": None}, refused={"d": "the old encoding"}
    )
    bands = (2, 3.5)

    def rules(self, model: Model, shaded: Expr) -> None:
        blocks, borders = self.grid.blocks(2, 2), self.rooms.borders
        placements = Placements.polyominoes(self.grid, TETROMINOES, within=self.rooms)
        cover = placements.fill(model, shaded, "shading at {} belongs to a tetromino", "no tetromino still fits there")
        cover.one_each("the room at {} holds one tetromino", self.rooms.firsts)
        loose = Groups.of(self.grid.shape, self.loose)
        model.rule("no tetromino crosses the border between {} and {}", shaded[loose].sum(axis=1) <= 1, each=loose)
        twins = cover.shapes[borders].all(axis=1).any(axis=1)
        model.rule("the tetrominoes at {} and {} do not have the same shape", ~twins, each=borders)
        model.rule("the 2×2 block at {} is not all shaded", ~shaded[blocks].all(axis=1), each=blocks)
        model.rule("the shaded cells are all in one piece", connected(shaded))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """Grow a room round each tetromino, and then shrink half of the rooms, which gives a player a way in."""
        grid = Grid(rows, cols)
        if not (laid := _packed(chance, grid)):
            return None
        shaded = grid.mask([cell for cells in laid for cell in cells])
        rooms = MovingRooms(grid.labels(grid.random_regions(chance, laid)), shaded)
        for label in (small := chance.shuffled(range(len(laid)))[::2]):
            while rooms.give_away(chance, rooms.rooms[label], barred=small):
                pass
        return cls(rows, cols, rooms.labels), {"cells": shaded}

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        """Move a border so that a cell which only one of the two shades falls in another room. Either may be kept."""
        if self.rows * self.cols < 16:  # chance is enough, and a level out of reach is given up sooner
            return None
        kept, lost = solution["cells"], rival["cells"]
        if kept.sum() == lost.sum() and chance.fraction() < 0.5:  # otherwise the rival is only a wrong guess
            kept, lost = lost, kept
        rooms, doubtful = MovingRooms(self.rooms, kept), chance.shuffled(filter((lost > kept).item, self.grid))
        moved = any(rooms.give_away_near(chance, cell, most=3) for cell in doubtful) or rooms.give_away(
            chance, self.grid
        )
        return (replace(self, rooms=rooms.labels), {"cells": kept}) if moved else None


def _packed(chance: Chance, grid: Grid) -> list[tuple[Cell, ...]]:
    """Lay tetrominoes side by side while the rules allow it. Sweeping from a corner packs them tightly."""
    laid, shape_at, blocks = list[tuple[Cell, ...]](), dict[Cell, str](), grid.blocks(2, 2).index
    ways = [(name, way) for name, form in TETROMINOES.items() for way in Placements.polyominoes(grid, {name: form})]
    for name, cells in sorted(ways, key=lambda way: sum(map(sum, way[1])) + JITTER * chance.fraction()) * 2:
        if shape_at.keys().isdisjoint(cells):
            met = {shape_at[to] for cell in cells for to in grid.beside(cell) if to in shape_at}
            if name not in met and (met or not laid) and not grid.mask([*shape_at, *cells]).flat[blocks].all(1).any():
                laid.append(cells)
                shape_at |= dict.fromkeys(cells, name)
    return laid
