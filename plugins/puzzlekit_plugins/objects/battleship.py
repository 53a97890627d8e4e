"""Battleship, also called Bimaru."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit import Chance, Expr, Model, PencilPuzzle, Placements, answers, codes, fields, stack, table

PARTS = {  # how each is typed, and the ways in which its ship may go on: down, up, right and left
    "ship-top": ("^▲", ["1000"]),
    "ship-bottom": ("v▼", ["0100"]),
    "ship-left": ("<◄", ["0010"]),
    "ship-right": (">►", ["0001"]),
    "ship-middle": ("#■", ["1100", "1101", "1110", "1111", "0011", "0111", "1011"]),
    "ship-single": ("o◉", ["0000"]),
    "ship-top-left": ("r◜", ["1010"]),
    "ship-top-right": ("q◝", ["1001"]),
    "ship-bottom-left": ("L◟", ["0110"]),
    "ship-bottom-right": ("J◞", ["0101"]),
}
CODES = {f"{code:x}": part for code, part in enumerate(PARTS, 1)} | {".": "?"}


class Battleship(PencilPuzzle):
    """Place all the ships of the fleet so that no two touch, even at a corner. A ship may be turned or mirrored.

    A number counts the cells of ships in its row or its column. A cell may show water, or the part of a ship that is
    there. A ? is any part.
    """

    parts = fields.Symbols({key: part for part, (keys, _) in PARTS.items() for key in keys} | {"?": "?"})
    water = fields.Cells("~≈w", "water")
    counts = fields.Margins(range(501), sides=("top", "left"), blanks=".-_?")
    fleet = fields.Fleet([4, 3, 3, 2, 2, 2, 1, 1, 1, 1])
    answer = answers.Symbols("ship", outside=water, placed=parts)

    known_as = ("Bimaru", "Solitaire Battleships")
    example_text = "https://puzz.link/p?battleship/10/10/23213112146042211121l4zh4g2u6l2u0x1p//d"
    _board = codes.Table([parts, water], {**CODES, "0": water}, "g")
    puzzlink = codes.PuzzLink("battleship", codes.HexNumbers(counts), _board, codes.Bank(fleet))
    droppable = ("parts", "water")

    def rules(self, model: Model, ships: Expr) -> None:
        model.rule(_line_has, ships[self.counts.lines].sum(axis=1) == self.counts.values, each=self.counts)
        fleet = Counter(self.fleet)
        berths = Placements.polyominoes(self.grid, {_name(ship): ship for ship in fleet})
        cover = berths.fill(model, ships, "a part at {} belongs to a ship of the fleet", "no ship still fits there")
        model.rule(_fleet_has, cover.counts == [*fleet.values()], each=[*fleet.items()])
        model.rule("no other ship touches the one at {}", ~(ships & cover.touching(diagonal=True)))
        beside = stack(_beside(ships), axis=-1)
        for part, (_, ways) in PARTS.items():
            if cells := self.parts.of(part):
                is_part = table(beside[cells], [list(map(int, way)) for way in ways], axis=1)
                words = "a whole ship" if part == "ship-single" else f"the {_place(part)} of a ship"
                model.rule(f"{{}} shows {words}", is_part, each=self.grid.each(cells))

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """The usual fleet has one longest ship, two that are a cell shorter, and so on."""
        longest = min(min(rows, cols) // 3 + 1, 5)
        blank = cls(rows, cols, fleet=[length for most in range(longest) for length in range(1, most + 2)])
        if not (solution := chance.solution(blank)):
            return None
        ships, part_of = solution["cells"], {way: part for part, (_, ways) in PARTS.items() for way in ways}
        parts = [(at, part_of["".join(str(side[at]) for side in _beside(ships))]) for at in blank.grid if ships[at]]
        sums = {"top": ships.sum(axis=0), "left": ships.sum(axis=1)}
        counts = [(side, *each) for side in sums for each in enumerate(sums[side].tolist())]
        return replace(
            blank, parts=parts, water=chance.shuffled(at for at in blank.grid if not ships[at])[:cols], counts=counts
        ), solution


def _beside(ships: Any) -> list[Any]:
    """For each cell, what is below it, above it, to its right and to its left."""
    framed = np.pad(ships, 1)
    return [framed[2:, 1:-1], framed[:-2, 1:-1], framed[1:-1, 2:], framed[1:-1, :-2]]


def _place(part: str) -> str:
    sides = part.split("-")[1:]
    return "middle" if sides == ["middle"] else " ".join([*sides, "corner" if sides[1:] else "end"])


def _name(ship: str, count: int = 1) -> str:
    return f"ship{'s' * (count > 1)} " + (f"shaped {ship}" if "/" in ship else f"of length {len(ship)}")


def _fleet_has(ship: str, count: int) -> str:
    return f"the fleet has {count} {_name(ship, count)}"


def _line_has(line: str, count: int) -> str:
    return f"{line} has {count or 'no'} cell{'s' * (count != 1)} of a ship"
