"""Tell the comments, titles and settings of a typed text from its data. Boards, sums and systems all use this.

No test here needs a list of what titles say. A line that may be data is left to its reader, which reads or refuses it,
and any other line of words is skipped and quoted in a note.
"""

import re
import unicodedata
from collections.abc import Callable

from puzzlekit.cleaning.notes import note_title
from puzzlekit.cleaning.spreadsheets import DATE, FAILED, has_failed

_LONGEST_TITLE = 500
_LETTERS = re.compile(r"[^\W\d_]+")
_PROSE = re.compile(
    r"[A-Z][a-z](?:[a-z]| [a-z]{4})|[a-z]{3} +[a-z]|[A-Za-z]{3} +#?[0-9]|No\.? ?[0-9]|[^\W\d\x00-\x7f]|[A-Z]{4} [A-Z]"
)
_DATA = re.compile(r"(?<!\S)(?=[!-~]{16})\S*[0-9]|^\s*[0-9.][!-~]*\s*$|[=+]|(?:[0-9.#]{3,}/){2}")
"""A long run of cells or a link, a row with a slip in it, an equation, or a board with / between its rows."""
_COMMENT = re.compile(rf'(?:^[\s"]*|(?<=[\s,;]))(?:(?!{FAILED})#|//(?!\s*[0-9.]))|^[\s"]*//')
_WORDED_COMMENT = re.compile(rf"(?<=\s)(?:(?!{FAILED})#|//) *(?=[^\W\d_]{{2}}|[^\W\x00-\x7f]|[AIa] [a-z]{{2}})")
_MARKUP = re.compile(r'[ \t"]*(?:```\w*[\s,;]*|(?i:sep)=[,;|\t]\s*)')
_SOURCE = re.compile(r'[ \t"]*(?:©|(?i:source):|(?:[\w ]{1,20}: *)?<?https?://[^\s?#]*$)')
_DATE = re.compile(rf'[ "]*{DATE}[\s",;]*')
_SIZE = re.compile(r'[\s"]*([0-9]{1,5})(?:(?: ?[x×X,;\t] ?| +)([0-9]{1,5}))?[\s",;]*')
_KEY = re.compile(r"[ \t\"]*(?:\*\*)?([^\W\d_][\w-]{1,30})(?:\*\*)? *:(?!//)(?:\*\*(?!\S))?(.*)")
_CREDIT = re.compile(
    "author|by|comment|copyright|created|date|description|difficulty|id|level|licen[cs]e|name|notes?|puzzle|rating"
    "|setter|source|title|url"
)
NUMBERING = re.compile(r"\s*(?:[(（]?\d{1,4}[)）]|[①-⒇])")
"""The number that a worksheet puts before a question."""


def clean_line(line: str, is_data: Callable[[str], object] = lambda line: not is_title(line)) -> str:
    """A line without its comment, or "" if it is a title, which is then quoted in a note.

    `is_data` says whether a line holds anything that may belong to the puzzle. Such a line is never a title.
    Without it, only what is plainly a title is skipped.
    """
    bare = "" if _MARKUP.fullmatch(line) else without_comment(line)
    if is_aside(bare) or (could_be_title(bare) and not has_failed(bare) and not is_data(bare)):
        skip_title(line)
        return ""
    return bare


def skip_title(line: str) -> None:
    """Quote in the note a line, or words from one, that a reader leaves out. Comments and rules need no note."""
    title = line.strip(' \t\r\n,;"')
    if any(map(str.isalnum, title)) and not title.startswith(("#", "//")) and not _MARKUP.fullmatch(line):
        note_title(line.strip(" \t\r\n,;"))


def without_comment(line: str, *, worded: bool = False) -> str:
    """Cut off a comment after # or //. Where # may be a cell, `worded` asks that words follow it, and data precede."""
    marks = _WORDED_COMMENT if worded else _COMMENT
    for found in marks.finditer(line) if "#" in line or "//" in line else ():
        before, rest = line[: found.start()], line[found.end() : found.end() + 40]
        if not worded or (has_word(rest) and before.strip() not in ("", "#")):
            return before.rstrip(" ")
    return line


def has_word(line: str) -> bool:
    """Is there a word of any script in it? A row of the wrong symbols, such as xooxx or 口1口, has too few letters."""
    runs = _LETTERS.findall(line[:_LONGEST_TITLE])
    if any(len(set(run.lower())) > 2 or run == "No" or (len(set(run)) > 1 and not run.isascii()) for run in runs):
        return True
    uncased = [] if line.isascii() else [each for each in "".join(runs) if unicodedata.category(each) == "Lo"]
    return len(uncased) == 1 or len(set(uncased)) > 1


def could_be_title(line: str) -> bool:
    """Has it words, or is it only a date, a size such as 9x9 or a number such as (1)?"""
    sized = "x" in line.lower().replace("×", "x") and stated_size(line)
    return has_word(line) or is_date(line) or bool(sized or NUMBERING.fullmatch(line.rstrip(" \t,;")))


def is_title(line: str) -> bool:
    """Is it plainly a title, whatever the puzzle? Rows of letters, equations and damaged links are not."""
    if len(line) > _LONGEST_TITLE or not has_word(line):
        dated = len(line) < 50 and is_date(line) and "." not in line  # 12.03.2024 could be a row
        return dated or NUMBERING.fullmatch(line.rstrip(" \t,;")) is not None
    if has_failed(line) or _DATA.search(line.strip("=+ \t\n,;")):
        return False
    return _PROSE.search(line) is not None and setting(line) is None


def is_comment(line: str) -> bool:
    """Is it a comment even in a puzzle where # is a cell, or else an aside?"""
    return (line.lstrip().startswith(("#", "//")) and has_word(line) and not has_failed(line)) or is_aside(line)


def is_aside(line: str) -> bool:
    """Is it a code fence, a spreadsheet's `sep=`, or a line that says where a puzzle came from?"""
    return bool(_MARKUP.fullmatch(line) or _SOURCE.match(line))


def is_date(line: str) -> bool:
    return _DATE.fullmatch(line) is not None


def stated_size(line: str) -> list[int]:
    """The one or two numbers of a line such as `9`, `3 4` or `4x3`, least first. Any other line has none."""
    found = _SIZE.fullmatch(line)
    return sorted(int(side) for side in found.groups() if side) if found else []


def keyed(line: str) -> tuple[str, str] | None:
    """The key, in lower case, and the value of a `key: value` line."""
    found = _KEY.match(line)
    return (found[1].lower(), found[2]) if found else None


def setting(line: str) -> str | None:
    """The key of a line that has the form of a setting, such as `mod: 3`, and is not a usual credit."""
    key, value = keyed(line) or ("", "")
    return key if key and key.isascii() and not _CREDIT.fullmatch(key) and len(value.split()) <= 1 else None


def key_of_data(line: str) -> str | None:
    """The key of a line such as `ships: 3 2 1`, if it is in lower case and no credit, and no word follows."""
    key, value = keyed(line) or ("", "")
    return key if key and key in line and key.isascii() and not (_CREDIT.fullmatch(key) or has_word(value)) else None


def is_plainly_setting(line: str) -> bool:
    """Is it written as a setting is, in lower case or with yes or no? `Titel: Ostern` is more likely a title."""
    key = setting(line)
    bare = line.partition(":")[2].strip(' \t,;"*').lower() in ("", "yes", "no", "true", "false", "on", "off")
    return key is not None and (key in line or bare)
