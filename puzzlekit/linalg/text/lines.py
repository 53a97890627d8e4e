"""Finding the rows of a matrix among titles, comments, rules and brackets."""

import re
import unicodedata
from typing import NamedTuple

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN = FULL_WIDTH | str.maketrans("−–—‐‑⁄│\u00a0\u2009\u202f\u3000{}()", "-----/|    [][]", "\ufeff\u200b")

# A spreadsheet's #N/A or #REF! is a faulty cell, not a comment.
COMMENT = re.compile(r'^[\s"]*(?:%|//).*|(?:^[\s"]*|(?<=[\s\d\],;]))#(?!N/A|[A-Z]+[!?]|DIV/0).*')
NOTHING = re.compile(r"""[\s,;"|]*|[\s|:+]*[-=_]{3}[-=_+|:\s]*|\s*```\w*\s*""")
VULGAR_FRACTION = re.compile(r"(?<![\d.])[¼-¾⅐-⅞]")
SPELLINGS = (
    (re.compile(r"Fraction\[(-?\d+), ?(\d+)\]"), r"\1/\2"),
    (re.compile(r"np\.(?:u?int|float)\d+\[([^][]*)\]"), r"\1"),
    (re.compile(r",?\s?dtype=[\w.]+"), ""),
    (re.compile(r"^\s*(?:\w+\s*=\s*)?(?:(?:np\.|numpy\.)?(?:array|[Mm]atrix))?(?=\[)"), ""),
    (re.compile(r" ?/ ?"), "/"),
)
NUMERIC = re.compile(r"[-+]?(?:\.?\d[\d./]*(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
TOKEN = re.compile(r"""[^][\s,;|="]+""")
WORD = re.compile(r"[^\W\d_]{3}|[^\x00-\u2e7f]")
INNERMOST = re.compile(r"\[([^][]*)\]")


class Line(NamedTuple):
    number: int
    text: str


def matrix_lines(text: str, deadline: Deadline) -> tuple[Line | None, list[Line]]:
    """The last line of words above the matrix, and one line for each row of the matrix, still to be cut into cells."""
    lines: list[Line] = []
    heading = None
    for number, raw in enumerate(text.splitlines(), 1):
        deadline.check()
        line = Line(number, _plain(raw))
        if NOTHING.fullmatch(line.text):
            continue
        if not lines and _is_heading(line.text):
            heading = line
        else:
            lines.append(line)
    if not lines:
        raise InputError("there are no rows of numbers; write each equation as its coefficients, as in: 1 2 | 3")
    return heading, _unbracketed(lines) if lines[0].text.lstrip().startswith("[") else lines


def _plain(line: str) -> str:
    line = VULGAR_FRACTION.sub(lambda match: unicodedata.normalize("NFKC", match[0]), line).translate(PLAIN)
    line = COMMENT.sub("", line)
    for spelling, plain in SPELLINGS if "[" in line or "/" in line or "=" in line else ():
        line = spelling.sub(plain, line)
    return line


def _is_heading(line: str) -> bool:
    """A first row with a slip in it must not pass for a title, so a line with numbers needs real words as well."""
    tokens = TOKEN.findall(line)
    words = [token for token in tokens if not NUMERIC.fullmatch(token)]
    if len(words) == len(tokens):
        return bool(tokens)
    return 2 * len(words) >= len(tokens) and any(WORD.search(word) for word in words)


def _unbracketed(lines: list[Line]) -> list[Line]:
    """Each innermost pair of brackets is a row, even across lines. A lone pair holds rows ended by ; or a line end."""
    text = "\n".join(line.text for line in lines)
    if "..." in text:
        raise InputError("the matrix was abridged in printing; save it with numpy.save or numpy.savetxt")
    if text.count("[") != text.count("]"):
        raise InputError("the brackets do not match; is the end of the matrix missing?", lines[-1].number)
    rows, index, position = [], 0, 0
    for group in [*INNERMOST.finditer(text), None]:
        between = text[position : group.start() if group else len(text)]
        if stray := re.search(r"[^][\s,;]+", between):
            line = lines[index + between.count("\n", 0, stray.start())]
            raise InputError(f"{stray[0][:20]!r} is outside the brackets of a row; put b inside them too", line.number)
        if group:
            index += between.count("\n")
            rows.append((index, group[1]))
            index, position = index + group[1].count("\n"), group.end()
    if text.count("[") > 1:
        return [Line(lines[index].number, row.replace("\n", " ")) for index, row in rows]
    index, whole = rows[0]
    pieces = [(lines[index + down].number, line) for down, line in enumerate(whole.split("\n"))]
    return [Line(number, row) for number, line in pieces for row in line.split(";") if row.strip()] or [lines[0]]
