"""Text as people type it: its odd characters, and the lines in it that are words rather than data."""

import re

_PLAIN = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width; NFKC would also turn 2² into 22
    **{chr(code): "+" for code in range(0x2500, 0x2571)},
    **dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|"),
    **dict.fromkeys("─━═┄┅┈┉╌╍‐‑‒–—−", "-"),
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0f", ""),
    **dict.fromkeys("“”„", '"'),
    "…": "...",
}
_ODD = re.compile(f"[{''.join(_PLAIN)}]")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_PROSE = re.compile(r"[A-Z][a-z]{2}|[a-z]{3} +[a-z]|[A-Za-z]{3} +#?[0-9]|No\.? ?[0-9]|[^\W\x00-\x7f]{2}|[A-Z]{4} [A-Z]")
_KEY = re.compile(r"[ \t\"]*([^\W\d_][\w-]{1,30}) *:(?!//)(.*)")
_CREDIT = re.compile(
    "author|by|comment|copyright|created|date|description|difficulty|id|level|licen[cs]e|name|notes?|puzzle|rating"
    "|setter|source|title|url"
)
_DATA = re.compile(r"(?<!\S)(?=\S{16})\S*[0-9]|^\s*[0-9.]\S*\s*$|[=+]")
_LONGEST_TITLE = 500


def plain(text: str) -> str:
    """Spell full-width forms, box drawing, odd spaces and line ends in ASCII. Every line keeps its number."""
    text = text.removeprefix("\ufeff")
    if not text.isascii():
        text = _ODD.sub(lambda found: _PLAIN[found[0]], text)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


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
    """Is it a comment even in a puzzle where # is a cell?"""
    return line.lstrip().startswith(("#", "//")) and has_word(line)


def is_title(line: str) -> bool:
    """Is it plainly prose, whatever the puzzle? Rows of letters, equations and damaged links are not."""
    if len(line) > _LONGEST_TITLE or not has_word(line) or _DATA.search(line.strip("=+ \t\n,;")):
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
