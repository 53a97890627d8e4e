"""What stands round a puzzle's arithmetic on its line: titles, labels, bullets, quotes and comments."""

import re

from puzzlekit import InputError
from puzzlekit.formats import plain_text
from puzzlekit_plugins import limits
from puzzlekit_plugins.digits.characters import TIMES_LETTERS, quoted
from puzzlekit_plugins.digits.question_labels import doubtful_label, without_labels
from puzzlekit_plugins.digits.settings import SETTING

# A # that touches a number, or starts an indented row, was typed for a blank and must not hide the rest.
_COMMENT = re.compile(r'^"?#|^\s++#(?![\d?#□_]*+\s*+$)|(?<=\S)\s++#|[,;]#|^ *//|^```|^sep=[,;]\s*$')
_QUOTED = re.compile(r">(?: ?>)*+(?= |$)")
_CELLS = re.compile(r"(?:[^,;]?[,;]){2,}+[^,;]?\s*")
_SIGN_CELL = re.compile(r"([,;])([-+*×÷/=])\1")
_WRAPPED = re.compile(r"""(\s*+(?:\*\*|\$\$?|[`'‘"“]))(.*?)(?:\*\*|\$\$?|[`'’"”])""")
_HEADING = re.compile(r"\s*+(?:[0-9]{1,4}[.)]|[A-Z][a-z]{2,}+:)")
_TWO_WORDS = re.compile(rf"[^\W\d_]{{2}}[.,:!]?[ ,;\t]+(?![{TIMES_LETTERS}]\s)[\w(]")
_LIKE_A_SETTING = re.compile(
    r"^\s*+(?:digit|bas|radix|repeat|leading|zero|mod)[\w-]*+[:\s]++(?:[0-9]|yes|no|zero)"
    r"|\bbase (?!10\b)[0-9]|\bdigits (?![01]\D{1,9}9\b)[0-9]\D{1,9}[0-9]"
    r"|(?-i:^\s*+(?:[Hh]exadecimal|[Oo]ctal|[Rr]epeats)(?: [a-z]|$))",
    re.IGNORECASE,
)
_BULLET = re.compile(r"\s*+[-–—]\s[^;]*=")


def bare(line: str) -> str:
    """A line without the words and marks round its arithmetic. What is left keeps its place."""
    if len(line) > limits.EQUATION_CHARACTERS:  # it will be refused, and need not be searched first
        return line[: limits.EQUATION_CHARACTERS + 1]
    line = plain_text(line)
    line = _COMMENT.split(_blanked(_QUOTED.match(line), line), maxsplit=1)[0]
    if _CELLS.fullmatch(line):  # a spreadsheet with a digit in each cell
        line = re.sub("[,;]", "\t", line)
    line = _unwrapped(_SIGN_CELL.sub(r" \2 ", line).rstrip(" \t\r\n,;"))
    if "=" in line:
        line = _unwrapped(without_labels(line))
    return "" if _is_title(line) else line.rstrip()


def refuse_doubts(line: str, number: int) -> None:
    """Refuse a bare line that could be read as arithmetic, but may mean something else."""
    if _BULLET.match(line):
        raise InputError("this dash could be a bullet or a minus; delete it, or write it close to its number", number)
    if reason := doubtful_label(line):
        raise InputError(reason, number)
    if is_like_a_setting(line) and not re.search("[+×*=]", line):
        forms = "base: 16, digits: 1-6, repeats: yes or leading-zeros: yes"
        raise InputError(
            f"{quoted(line.strip())} may be a rule; write a setting as {forms}, or start a title with #", number
        )


def is_like_a_setting(line: str) -> bool:
    return _LIKE_A_SETTING.search(line) is not None


def _unwrapped(line: str) -> str:
    wrapped = _WRAPPED.fullmatch(line)
    return " " * len(wrapped[1]) + wrapped[2] if wrapped and line.strip(" *") else line


def _blanked(opening: re.Match[str] | None, line: str) -> str:
    return " " * opening.end() + line[opening.end() :] if opening else line


def _is_title(line: str) -> bool:
    """Is it prose? A line with a plus, a blank or an = between its words is a puzzle, even if a damaged one."""
    words = line.strip("=-* \t")
    if re.search("[=+*×÷^□]", words) or SETTING.search(line) or is_like_a_setting(line):
        return False
    return bool(_HEADING.fullmatch(words) or (not words.isupper() and _TWO_WORDS.search(words)))
