"""What titles and the addresses of web pages call the variants of sudoku."""

import re

from puzzlekit import InputError
from puzzlekit_plugins import titles

DIAGONAL = r"diagonals?(?! symm)|sudoku[ -]?\(?x(?![ -](?:wing|chain|cycle))|x[ -]?sudoku"
PARTS = {"cages": "killer|sumdoku|samunamupure", "regions": "jigsaw|irregular|squiggly|nonomino"}
UNSUPPORTED = (
    "windoku|hyper[ -]?sudoku|anti[ -]?(?:knight|king)|(?:non-?)?consecutive|thermo|kropki|disjoint|argyle|girandola"
    "|(?:arrow|sandwich|samurai|miracle|asterisk|xv|greater[ -]than|even[ /-]odd|odd[ /-]even|cent(?:re|er)[ -]dot)"
    " sudoku|sudoku xv"
)
ANY = "|".join([DIAGONAL, *PARTS.values(), UNSUPPORTED])


def check_titles(text: str, parts: dict[str, str]) -> None:
    """Refuse a title that names a rule which none of the `parts` gives."""
    titles.refuse(text, UNSUPPORTED, "its rule is not supported, so take the name out")
    for part, names in PARTS.items():
        if part not in parts:
            titles.refuse(text, names, f"add the part {part}: with a letter for each cell")


def check_line(line: str, diagonal: bool | None) -> None:
    """The same for the words beside a puzzle that stands on one line."""
    if any(titles.naming(line, ANY)):
        check_titles(line, {})
        if diagonal is None:
            titles.refuse(line, DIAGONAL, "give --diagonal")


def check_link(link: str, diagonal: bool | None) -> None:
    """An address runs its words together, as in killersudoku.htm."""
    names = [*PARTS.values(), UNSUPPORTED, "colou?rsudoku", *([DIAGONAL] if diagonal is None else [])]
    if named := re.search("|".join(names), link, re.IGNORECASE):
        raise InputError(f"the link is for a variant ({named[0]}) whose rule it does not give; type the puzzle out", 1)
