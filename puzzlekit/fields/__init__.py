"""The kinds of clue that a `PencilPuzzle` can declare. See docs/fields.md.

Each kind knows how its value is checked, typed, stored, drawn and dropped by the generator.
"""

from puzzlekit.fields.areas import Cage, Cages
from puzzlekit.fields.cells import Cells, Clues, Corners, Givens, NumberGrid, Numbers
from puzzlekit.fields.digits import Digits
from puzzlekit.fields.dots import Dot, Dots
from puzzlekit.fields.fleet import Fleet
from puzzlekit.fields.lines import Lines, Pairs
from puzzlekit.fields.margins import SIDES, MarginClue, MarginLists, Margins
from puzzlekit.fields.rooms import LooseBorders, RoomNumbers, Rooms
from puzzlekit.fields.settings import Setting
from puzzlekit.fields.symbols import Arrow, Arrows, Sum, Sums, Symbols
from puzzlekit.fields.tiles import Tile, Tiles

__all__ = [
    "SIDES",
    "Arrow",
    "Arrows",
    "Cage",
    "Cages",
    "Cells",
    "Clues",
    "Corners",
    "Digits",
    "Dot",
    "Dots",
    "Fleet",
    "Givens",
    "Lines",
    "LooseBorders",
    "MarginClue",
    "MarginLists",
    "Margins",
    "NumberGrid",
    "Numbers",
    "Pairs",
    "RoomNumbers",
    "Rooms",
    "Setting",
    "Sum",
    "Sums",
    "Symbols",
    "Tile",
    "Tiles",
]
