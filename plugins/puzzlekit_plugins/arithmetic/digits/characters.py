"""The characters of written arithmetic: one spelling for each sign, and what counts as one letter."""

import re
import unicodedata

BLANK = "□"
REMAINDER = "…"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMERALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
TIMES_LETTERS = "xXхХ"
"""The Latin and Cyrillic letters that people type for a times sign."""
WORD = rf"[^\s+\-×÷^()\[\]=;⁻{SUPERSCRIPTS}{REMAINDER}]+"
"""Matches a number's digits, letters and blanks, and any stray character, which is refused later."""
SPACED_OUT = re.compile(rf"{WORD.removesuffix('+')}\s++{WORD}")
"""Finds a number that is written with spaces between its digits."""
SHAPES = "\u25a0\u25a2-\u25ff\u2600-\u26ff\u2721-\u2767\u2b12-\u2b2f\u2b50-\u2b55\U0001f300-\U0001faff"
"""The ranges of geometric shapes, stars, card suits and emoji. Each names an unknown, as a letter does."""

_SPELLINGS = {
    "-": "‐‑‒–—―−➖─━",
    "+": "➕",
    "×": "*·⋅∙∗✕✖⨯",
    "÷": "/:∕⁄∶➗",
    "=": "═",
    BLANK: "?▢☐◻◽⬜▯❓❔🔲🔳",
    "○": "◯〇⚪⭕",
    "△": "∆",
    "▽": "∇",
    '"': "“”",
}
_SIGNS = str.maketrans({spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings})
_DOTS = re.compile("[.·・。…⋯‥]{3,}|[…⋯‥]+")
_SHAPE = re.compile(f"[{SHAPES}]")
_CJK = ("\u3041\u30fa", "\u30fc\u318e", "\u3400\u9fff", "\uac00\ud7a3", "\U00020000\U0003ffff")
"""The first and last character of each range. A pattern for so many characters would be slow to compile."""


def normalised(line: str) -> str:
    """A plain line with one spelling for each sign, and with everything still in its place."""
    line = _DOTS.sub(lambda dots: REMAINDER.ljust(len(dots[0])), line)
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


def is_shape(symbol: str) -> bool:
    return _SHAPE.match(symbol) is not None


def is_name(symbol: str) -> bool:
    """Does it stand for the same digit wherever it is written?"""
    return is_letter(symbol) or is_shape(symbol)


def is_cjk(character: str) -> bool:
    """Is it a letter of Chinese, Japanese or Korean?"""
    return character >= _CJK[0][0] and any(ends[0] <= character[:1] <= ends[1] for ends in _CJK)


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
