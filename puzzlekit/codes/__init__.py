"""Two-way codes for puzz.link links and Simon Tatham's game IDs, composed of a part for each field.

See docs/fields.md.
"""

from puzzlekit.codes.dots import DotGaps, HexDots
from puzzlekit.codes.fleet import Bank
from puzzlekit.codes.puzzlink import (
    Bars,
    Bits,
    Borders,
    HexNumbers,
    Marks,
    NumberedArrows,
    NumberLists,
    Parameter,
    PuzzLink,
    SmallNumbers,
    Table,
    Tokens,
    Triples,
)
from puzzlekit.codes.tatham import Characters, CommaNumbers, Decimals, Gaps, Listed, Tatham, TwoColours, Walls

__all__ = [
    "Bank",
    "Bars",
    "Bits",
    "Borders",
    "Characters",
    "CommaNumbers",
    "Decimals",
    "DotGaps",
    "Gaps",
    "HexDots",
    "HexNumbers",
    "Listed",
    "Marks",
    "NumberLists",
    "NumberedArrows",
    "Parameter",
    "PuzzLink",
    "SmallNumbers",
    "Table",
    "Tatham",
    "Tokens",
    "Triples",
    "TwoColours",
    "Walls",
]
