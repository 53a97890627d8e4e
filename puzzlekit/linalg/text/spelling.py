"""One spelling for a matrix, whichever program printed it: ASCII signs, square brackets and no comments."""

import re
import unicodedata

from puzzlekit.cleaning.characters import plain_text
from puzzlekit.cleaning.lines import without_comment
from puzzlekit.errors import InputError

FRAMES = dict.fromkeys([*range(0x239B, 0x23AE), *range(0x2500, 0x2571)], " ")
SIGNS = {
    "-": "−–—‐‑‒─━═",
    "|": "│┃║∣⋮¦",
    "/": "⁄∕",
    ",": "、",
    "=": "≡",
    '"': "“”",
    "[": "({",
    "]": ")}",
}
PLAIN = FRAMES | {ord(odd): sign for sign, odds in SIGNS.items() for odd in odds}

COMMENT = re.compile(r'^[\s"]*%.*|(?<=\s)% ?[^\W\d].*|(?<=[\d\]])#.*')  # MATLAB's, and one that touches a number
NUMBER_COLUMN = re.compile(r'[\s"]*#[,;\t]\w')  # a # that heads a column starts no comment
VULGAR_FRACTION = re.compile(r"(?<![\d.])[¼-¾⅐-⅞]")
GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?:[\u00a0\u2009\u202f]\d{3})++(?!\d)")
ROW_LABEL = re.compile(r"^\s*(?:\[\d+,\]|\d+\)|[A-Za-z]+ ?\d+:)\s+(?=[-−+.\d])")
PROMPT = re.compile(r"^\s*(?:>>>?|(?:In ?|Out)\[\d+\](?::?=|:))")

TYPESET = (  # LaTeX, and the linear form of Word's equations
    (re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}"), r"\1/\2"),
    (re.compile(r"\\begin\{(?:\w*matrix\*?|array)\}(?:\{[lcr|@{} ]*\}|\[[lcr|]*\])?|■\("), "["),
    (re.compile(r"\\end\{(?:\w*matrix\*?|array)\}"), "]"),
    (re.compile(r"\\\\|@"), ";"),
    (re.compile(r"\\(?:left|right)[][().|]|\\(?:displaystyle|hline|[][])|[{}$]"), ""),
    (re.compile(r"&"), "\t"),
)
PRINTED = (
    (re.compile(r"(?:Fraction|Rational)\[(-?\d+), ?(\d+)\]"), r"\1/\2"),
    (re.compile(r"np\.(?:u?int|float)\d+\[([^][]*)\]"), r"\1"),
    (re.compile(r",?\s?dtype=[\w.]+"), ""),
    (re.compile(r"\b(?:(?:np|numpy|sp|sympy|torch)\.)?(?:array|[Mm]atrix|tensor)(?=\[)"), ""),
    (re.compile(r"\[,\d+\]"), ""),
)
FOREIGN = (
    (re.compile(r"%%MatrixMarket"), "Matrix Market files are not read; save the matrix as CSV or .npy"),
    (
        re.compile(r"\s*+(?:1\.0e[-+]\d+ \*|Columns? \d+(?: (?:through|and) \d+)?:?)\s*$"),
        "MATLAB or Octave scaled or split this matrix to show it; paste what mat2str([A b]) gives",
    ),
)


def plain(line: str, number: int) -> str:
    for sign, reason in FOREIGN:
        if sign.match(line):
            raise InputError(reason, number)
    if not line.isascii():
        _refuse_grouping(line.partition("#")[0], number)
        line = VULGAR_FRACTION.sub(lambda match: unicodedata.normalize("NFKC", match[0]), plain_text(line))
    line = ROW_LABEL.sub("", PROMPT.sub("", line))
    if "&" in line or "\\" in line or line.strip() == "$$":
        line = _respelled(line, TYPESET)
    line = line.translate(PLAIN)
    if ("#" in line or "%" in line or "//" in line) and not NUMBER_COLUMN.match(line):
        line = COMMENT.sub("", without_comment(line))
    return _respelled(line, PRINTED) if "[" in line or "=" in line else line


def _respelled(line: str, spellings: tuple[tuple[re.Pattern[str], str], ...]) -> str:
    for spelling, usual in spellings:
        line = spelling.sub(usual, line)
    return line


def _refuse_grouping(line: str, number: int) -> None:
    """A thin or unbreakable space groups thousands in many countries, but a web page also parts cells with it."""
    if (grouped := GROUPED.search(line)) and not re.search(r"\d[\u00a0\u2009\u202f]", GROUPED.sub("", line)):
        shown = " ".join(grouped[0].split())[:40]
        raise InputError(f"{shown} could be one number or several; take out its spaces, or type plain ones", number)
