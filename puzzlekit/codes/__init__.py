"""Two-way codes for puzz.link links and Simon Tatham's game IDs, composed of a part for each field.

See docs/fields.md.
"""

from puzzlekit.codes.puzzlink import Borders, HexNumbers, NumberLists, Parameter, PuzzLink, SmallNumbers, Tokens
from puzzlekit.codes.tatham import Characters, Decimals, Listed, Tatham, TwoColours, Walls

__all__ = [
    "Borders",
    "Characters",
    "Decimals",
    "HexNumbers",
    "Listed",
    "NumberLists",
    "Parameter",
    "PuzzLink",
    "SmallNumbers",
    "Tatham",
    "Tokens",
    "TwoColours",
    "Walls",
]
