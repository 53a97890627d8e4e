"""The characters of written arithmetic: one spelling for each sign, and what counts as one letter."""

import re
import unicodedata

BLANK = "□"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMERALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TIMES_LETTERS = "xXхХ"
"""The Latin and Cyrillic letters that people type for a times sign."""
WORD = rf"[^\s+\-×÷^()\[\]=;⁻{SUPERSCRIPTS}]+"
"""Matches a number's digits, letters and blanks, and any stray character, which is refused later."""

_SPELLINGS = {
    "-": "‐‑‒–—―−➖─━",
    "+": "➕",
    "×": "*·⋅∙∗✕✖⨯",
    "÷": "/:∕⁄∶➗",
    "=": "═",
    BLANK: "?▢☐◻⬜",
    '"': "“”",
}
_SIGNS = str.maketrans({spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings})


def normalised(line: str) -> str:
    """A plain line with one spelling for each sign, and with everything still in its place."""
    return line.translate(_SIGNS).replace("××", "^ ").replace("_", BLANK)


def symbols(word: str) -> list[str]:
    """Split a word into its places. A letter keeps its combining marks, and is put in upper case."""
    if word.replace(BLANK, "").isascii():
        return list(word.upper())
    found: list[str] = []
    for character in word:
        if found and is_letter(found[-1]) and unicodedata.category(character).startswith("M"):
            found[-1] += character
        else:
            found.append(character)
    return [_capital(symbol) for symbol in found]


def is_letter(symbol: str) -> bool:
    """Raised letters do not count: Aⁿ is not a word of two letters."""
    return symbol[0].isalpha() and not unicodedata.decomposition(symbol[0]).startswith(("<super>", "<sub>"))


def with_turkish_i(text: str) -> str:
    """Where Turkish letters show that the capital of i is İ, keep i apart from ı, whose capital is I."""
    return text.replace("i", "İ") if re.search("[ıİ]", text) else text


def quoted(text: str) -> str:
    return repr(shortened(text, 30))


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most // 2 - 2]}...{text[2 - most // 2 :]}"


def _capital(symbol: str) -> str:
    """A letter whose capital is two letters, as that of ß is SS, must stay one."""
    first = "ẞ" if symbol[0] == "ß" else symbol[0].upper()
    if sum(map(str.isalpha, first)) > 1:
        first = symbol[0].lower()
    return unicodedata.normalize("NFC", first + symbol[1:])
