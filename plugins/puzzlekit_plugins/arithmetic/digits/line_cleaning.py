"""Clean one line of a digit puzzle: take off its comment, quotes and labels, or all of it if it is a title."""

import re

from puzzlekit import InputError
from puzzlekit.formats import clean_line, plain_text
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import TIMES_LETTERS, quoted
from puzzlekit_plugins.arithmetic.digits.labels import doubtful_label, without_labels
from puzzlekit_plugins.arithmetic.digits.settings import SETTING

_HASH_BLANKS = re.compile(r"\s++#[\d?#□_]*+\s*+")  # an indented row with # for a blank is refused, not a comment
_QUOTED = re.compile(r"^>(?: ?>)*+(?= |$)")
_CELLS = re.compile(r"(?:[^,;]?[,;]){2,}+[^,;]?\s*")
_SIGN_CELL = re.compile(r"([,;])([-+*×÷/=])\1")
_WRAPPED = re.compile(r"""(\s*+(?:\*\*|\$\$?|[`'‘"“]))(.*?)(?:\*\*|\$\$?|[`'’"”])""")
_TWO_WORDS = re.compile(rf"[^\W\d_]{{2}}[.,:!]?[ ,;\t]+(?![{TIMES_LETTERS}]\s)[\w(]")
_LIKE_A_SETTING = re.compile(
    r"(?i)^\s*+(?:digit|bas|repeat|leading)[\w-]*+[:\s]++(?:[0-9]|yes|no|zero)"
    r"|\bbase (?!10\b)[0-9]|\bdigits (?![01]\D{1,9}9\b)[0-9]\D{1,9}[0-9]"
)
_BULLET = re.compile(r"\s*+[-–—]\s[^;]*=")


def cleaned(line: str) -> str:
    """A line without the words and marks round its arithmetic. What is left keeps its place."""
    if len(line) > limits.EQUATION_CHARACTERS:  # it will be refused, and need not be searched first
        return line[: limits.EQUATION_CHARACTERS + 1]
    line = _QUOTED.sub(lambda marks: " " * len(marks[0]), plain_text(line))
    if _HASH_BLANKS.fullmatch(line):
        return line.rstrip()
    line = clean_line(line, bool)  # titles go below, once the line is unwrapped
    if _CELLS.fullmatch(line):  # a spreadsheet with a digit in each cell
        line = re.sub("[,;]", "\t", line)
    line = _unwrapped(_SIGN_CELL.sub(r" \2 ", line).rstrip(" \t\r\n,;"))
    if "=" in line:
        line = _unwrapped(without_labels(line))
    line = re.sub(r"^(\s*[0-9]{1,4})\.$", r"\1)", line)  # a question's number, on a line of its own
    return clean_line(line, _is_arithmetic).rstrip()


def refuse_ambiguous(line: str, number: int) -> None:
    """Refuse a cleaned line that could be read as arithmetic, but may mean something else."""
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


def _is_arithmetic(line: str) -> bool:
    """A line with a sign or a blank between its words is a puzzle, even if a damaged one. One word may be an addend."""
    words = line.strip("=-* \t")
    if re.search("[=+*×÷^□]", words) or SETTING.search(line) or is_like_a_setting(line):
        return True
    is_prose = (":" in words or _TWO_WORDS.search(words)) and not words.isupper()
    return any(map(str.isalpha, words)) and not is_prose
