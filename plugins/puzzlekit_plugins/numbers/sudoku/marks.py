"""How a sudoku stores its variants, and how to tell that a text may have some. A classic one loads no more of them."""

import re
from dataclasses import dataclass, field

from puzzlekit import Cell

WHEN_PRESENT = {"omit_empty": True}
"""The metadata of a field that JSON leaves out when it is empty."""

# These are compiled on first use, which a classic sudoku seldom comes to.
_NO_RULE = "board|boxes|cages|diagonal|grids|regions|sums|author|by|date|difficulty|source|title"
_KEYED = rf'(?i)[ \t",;*•-]*(?!(?:{_NO_RULE})[ *]*[:：])([a-z][\w +-]{{0,30}}?)(?:\*\*)? *[:：](?!//)(?:\*\*)?'
_FOREIGN = (
    r"""[\s"'<`]*(?:(?:https?://)?(?:[\w-]+\.)*(?:f-puzzles\.com|sudokupad\.\w+|crackingthecryptic\.com)/"""
    r"|https?://\S{0,60}(?:penpa|[?&]load=N4Ig|[/=]fpuz)|(?:fpuz|fpuzzles|scl|ctc)?N4Ig\S{20})"
    r'|\{(?s:.*?)"grid"\s*:\s*\[\s*\[\s*\{'
)


@dataclass(frozen=True)
class Mark:
    """One use of a variant rule, such as one thermometer. A rule for the whole board has no cells."""

    rule: str
    cells: tuple[Cell, ...] = field(default=(), metadata=WHEN_PRESENT)
    numbers: tuple[int, ...] = field(default=(), metadata=WHEN_PRESENT)
    text: str = field(default="", metadata=WHEN_PRESENT)


def keyed(line: str) -> re.Match[str] | None:
    """The start of a line such as `thermo: ...`, with its name, unless that is a classic part's or a usual credit."""
    return re.match(_KEYED, line)


def is_foreign(text: str) -> bool:
    """Whether it starts as f-puzzles' JSON or link does, or as a link that is refused for not being one."""
    return text[:1] not in "0123456789." and re.match(_FOREIGN, text) is not None
