"""Give one plain spelling to the odd characters of typed text, and quote such text in a message."""

import re
import unicodedata
from functools import lru_cache

_DRAWN = {
    **{chr(code): "+" for code in range(0x2500, 0x2571)},
    **dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|"),
    **dict.fromkeys("─━═┄┅┈┉╌╍‐‑‒–—−", "-"),
    **dict.fromkeys("“”„", '"'),
    "…": "...",
}
_ANY_DRAWN = re.compile(f"[{''.join(_DRAWN)}]")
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


def quoted(text: str, most: int = 30) -> str:
    """A user's text, made safe and short enough for a message."""
    return repr(text if len(text) <= most else text[: most - 3] + "...")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
