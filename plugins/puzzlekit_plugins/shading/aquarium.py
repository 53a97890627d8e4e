"""Aquarium."""

import numpy as np

from puzzlekit import Cell, Expr, Model, PencilPuzzle, answers, codes, fields, implies
from puzzlekit_plugins import limits


class Aquarium(PencilPuzzle):
    """Pour water into the tanks. It lies at the bottom, and each connected pool has a level surface.

    A number counts the cells of water in its row or its column.
    """

    counts = fields.Margins(range(256), sides=("top", "left"), blanks=".-_?")
    rooms = fields.Rooms(sizes=(2, 3, 4, 5, 6, 8, 10))
    loose = fields.LooseBorders(rooms)
    one_level = fields.Setting(False, "All the water in a tank has one level, even where its pools are apart.")
    answer = answers.Shading()

    example_text = "https://puzz.link/p?aquarium/10/10/6hd1si2ja6l49oq962s09v6vue0cvgc23t30/h66g66h4h44468g28"
    puzzlink = codes.PuzzLink(
        "aquarium", codes.Borders(rooms, loose=loose), "/", codes.HexNumbers(counts), flags={"r": one_level}
    )
    largest = limits.PIECES_SIDE

    def rules(self, model: Model, water: Expr) -> None:
        level = self._levels()
        stacked = [(one, two) for one, two in self.rooms.joins if one.col == two.col]
        above, below = (water[[pair[end] for pair in stacked]] for end in (0, 1))
        model.rule("any water at {} must rest on water at {}", implies(above, below), each=stacked)
        flat = self.grid.regions(level)
        is_level = water[flat].all(axis=1) | ~water[flat].any(axis=1)
        model.rule("the water in the tank at {} is level", is_level, each=[cells[0] for cells in flat])
        for clue, line in zip(self.counts, self.counts.lines, strict=True):
            firsts: dict[int, Cell] = {}  # one cell stands for its level, so that a hint sees when that is too wide
            filled = water[[firsts.setdefault(level[cell], cell) for cell in line]].sum()
            model.rule("{} has water in {} of its cells", filled == clue.number, each=[clue])
        model.rule("some cell holds water", water.any())

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [holds|hold] water" if bool(values[0]) != negated else "{} [stays|stay] dry"

    def _levels(self) -> np.ndarray:
        """A label that the cells of a row share if they fill together, being joined in that row or below it."""
        pool = np.array(self.rooms) if self.one_level else np.arange(self.rows * self.cols).reshape(self.grid.shape)
        levels = pool.copy()
        for one, two in sorted(self.rooms.joins, reverse=True):
            pool[pool == pool[two]] = pool[one]
            levels[one.row] = pool[one.row]
        return levels * self.rows + np.arange(self.rows)[:, None]
