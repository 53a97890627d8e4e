"""How a sudoku stores its variants, and how to tell that a text may have some. A classic one loads no more of them."""

import re
from dataclasses import dataclass, field

from puzzlekit import Cell

WHEN_PRESENT = {"omit_empty": True}
"""The metadata of a field that JSON leaves out when it is empty."""
KEYED = re.compile(
    r'[ \t",;*•-]*(?!(?:board|boxes|cages|diagonal|grids|regions|sums|author|by|date|difficulty|source|title)\W*?[:：]'
    r"(?<![+-].))([A-Za-z][\w +-]{0,30}?)(?:\*\*)? *[:：](?!//)(?:\*\*)?",
    re.IGNORECASE,
)
"""The start of a line such as `thermo: ...`, unless its name is a classic part's or a usual credit."""
FOREIGN = re.compile(
    r"""[\s"'<`]*(?:(?:https?://)?(?:[\w-]+\.)*(?:f-puzzles\.com|sudokupad\.\w+|crackingthecryptic\.com)/"""
    r"|https?://\S{0,60}(?:penpa|[?&]load=N4Ig|[/=]fpuz)|(?:fpuz|fpuzzles|scl|ctc)?N4Ig\S{20})"
    r'|\{(?s:.*?)"grid"\s*:\s*\[\s*\[\s*\{'
)
"""The start of f-puzzles' JSON or link, or of a link that is refused for not being one."""


@dataclass(frozen=True, order=True)
class Mark:
    """One use of a variant rule, such as one thermometer. A rule for the whole board has no cells."""

    rule: str
    cells: tuple[Cell, ...] = field(default=(), metadata=WHEN_PRESENT)
    numbers: tuple[int, ...] = field(default=(), metadata=WHEN_PRESENT)
    text: str = field(default="", metadata=WHEN_PRESENT)
