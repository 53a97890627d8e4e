"""Text that came from outside: making it harmless, and measuring it."""

import re
import unicodedata

_NARROW = re.compile("[ -~·×─-◼]*")
"""ASCII, and the lines, blocks and geometric shapes that boards are drawn with."""
_REORDERING = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFFFE, 0xFFFF]))


def harmless(text: str) -> str:
    """Replace whatever could steer a terminal, reorder a line or break XML."""
    if text.isprintable():
        return text
    return "".join(" " if char in "\t\n\r\u2028\u2029" else "\ufffd" if _steers(char) else char for char in text)


def columns(text: str) -> int:
    """The width of text in a terminal."""
    if text.isascii() or _NARROW.fullmatch(text):  # most drawings have nothing else, and then need not import Rich
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _steers(char: str) -> bool:
    return char in _REORDERING or unicodedata.category(char) in ("Cc", "Cs")
