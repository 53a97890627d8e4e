"""Text that came from outside: making it harmless, and measuring it."""

import unicodedata

_REORDERING = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFFFE, 0xFFFF]))


def harmless(text: str) -> str:
    """Replace whatever could steer a terminal, reorder a line or break XML."""
    if text.isprintable():
        return text
    return "".join(" " if char in "\t\n\r\u2028\u2029" else "\ufffd" if _steers(char) else char for char in text)


def columns(text: str) -> int:
    """The width of text in a terminal."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _steers(char: str) -> bool:
    return char in _REORDERING or unicodedata.category(char) in ("Cc", "Cs")


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1
