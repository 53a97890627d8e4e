"""Text as people type it: its odd characters, and the lines in it that are words rather than data."""

import re
import unicodedata
from functools import lru_cache

from puzzlekit.formats.spreadsheets import DATE, has_failed

_DRAWN = {
    **{chr(code): "+" for code in range(0x2500, 0x2571)},
    **dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|"),
    **dict.fromkeys("─━═┄┅┈┉╌╍‐‑‒–—−", "-"),
    **dict.fromkeys("“”„", '"'),
    "…": "...",
}
_ANY_DRAWN = re.compile(f"[{''.join(_DRAWN)}]")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_PROSE = re.compile(r"[A-Z][a-z]{2}|[a-z]{3} +[a-z]|[A-Za-z]{3} +#?[0-9]|No\.? ?[0-9]|[^\W\x00-\x7f]{2}|[A-Z]{4} [A-Z]")
_KEY = re.compile(r"[ \t\"]*(?:\*\*)?([^\W\d_][\w-]{1,30})(?:\*\*)? *:(?!//)(?:\*\*(?!\S))?(.*)")
_CREDIT = re.compile(
    "author|by|comment|copyright|created|date|description|difficulty|id|level|licen[cs]e|name|notes?|puzzle|rating"
    "|setter|source|title|url"
)
_DATA = re.compile(r"(?<!\S)(?=\S{16})\S*[0-9]|^\s*[0-9.]\S*\s*$|[=+]")
_LONGEST_TITLE = 500
_DATE = re.compile(rf'[ "]*{DATE}[\s",;]*')
_ASIDE = re.compile(
    r"[ \t\"]*(?:```\w*[\s,;]*$|(?i:sep)=[,;|\t]\s*$|©|(?i:source):|(?:[\w ]{1,20}: *)?<?https?://[^\s?#]*$)"
)
_TYPESETTING = re.compile(r"\x1b\[[0-9;]{0,30}m|[\f\x1a]")  # terminal colours, page breaks, and DOS's end of file
_LINE_END = re.compile("\r\n?|[\v\x85\u2028\u2029]")


def plain_text(text: str) -> str:
    """With ASCII digits, spaces and line ends, and no full-width forms or invisible characters.

    Unlike NFKC, this keeps 2² apart from 22.
    """
    text = text.removeprefix("\ufeff")
    if not text.isascii():
        odd = {ord(each): spelling for each in set(text) if (spelling := _plain_character(each)) != each}
        text = unicodedata.normalize("NFC", text.translate(odd) if odd else text)
    text = without_typesetting(text)
    return _LINE_END.sub("\n", text) if "\r" in text or "\v" in text or not text.isascii() else text


def without_typesetting(text: str) -> str:
    return _TYPESETTING.sub("", text) if "\x1b" in text or "\f" in text or "\x1a" in text else text


def plain(text: str) -> str:
    """`plain_text`, with box drawing, dashes and quotes in ASCII too."""
    text = plain_text(text)
    return text if text.isascii() else _ANY_DRAWN.sub(lambda found: _DRAWN[found[0]], text)


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category == "Zs":
        return " "
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>", "<font>")):
        return unicodedata.normalize("NFKC", character)
    return character


def quoted(text: str) -> str:
    """A user's text, made safe and short enough for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def has_word(line: str) -> bool:
    """Is there a word in it? A row typed with the wrong symbols, such as xooxx, has too few letters to pass for one."""
    runs = _LETTERS.findall(line[:_LONGEST_TITLE])
    return any(len(set(run.lower())) > 2 or run == "No" or not run.isascii() for run in runs)


def is_comment(line: str) -> bool:
    """Is it a comment even in a puzzle where # is a cell, or else an aside?"""
    return (line.lstrip().startswith(("#", "//")) and has_word(line) and not has_failed(line)) or is_aside(line)


def is_aside(line: str) -> bool:
    """Is it a code fence, a spreadsheet's `sep=`, a line of credit or the address of a plain web page?"""
    return _ASIDE.match(line) is not None


def is_date(line: str) -> bool:
    return _DATE.fullmatch(line) is not None


def is_title(line: str) -> bool:
    """Is it plainly prose, whatever the puzzle? Rows of letters, equations and damaged links are not."""
    if len(line) > _LONGEST_TITLE or not has_word(line):
        return len(line) < 50 and is_date(line) and "." not in line  # 12.03.2024 could be a row
    if has_failed(line) or _DATA.search(line.strip("=+ \t\n,;")):
        return False
    return _PROSE.search(line) is not None and setting(line) is None


def keyed(line: str) -> tuple[str, str] | None:
    """The key, in lower case, and the value of a `key: value` line."""
    found = _KEY.match(line)
    return (found[1].lower(), found[2]) if found else None


def setting(line: str) -> str | None:
    """The key of a line that may change the rules, such as `mod: 3`, and so must never be skipped as a title."""
    key, value = keyed(line) or ("", "")
    return key if key and not _CREDIT.fullmatch(key) and len(value.split()) <= 1 else None
