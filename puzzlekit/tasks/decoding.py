"""Input is UTF-8. A byte that is not becomes U+FFFD, which no reader takes for data, so it is harmless in a title.

When a text with such a byte is refused, the message names the encoding, and not what the reader tripped over.
"""

import re
from typing import TypedDict

from puzzlekit.errors import InputError


class _Decoding(TypedDict):
    encoding: str
    errors: str


UTF_8: _Decoding = {"encoding": "utf-8-sig", "errors": "replace"}
"""The arguments of `open` for a user's file."""

# UTF-16 decodes with a NUL beside each ASCII letter, and a bad byte in a command's argument becomes a surrogate.
_UNDECODED = re.compile("[\0\ufffd\udc80-\udcff]")


def encoding_error(text: object, noun: str = "this") -> InputError | None:
    """The error to give for a text that was refused, if it was not UTF-8."""
    if isinstance(text, str) and (found := _UNDECODED.search(text)):
        return InputError(f"{noun} is not UTF-8 text; save it as UTF-8", text.count("\n", 0, found.start()) + 1)
    return None


def is_utf_16(text: str) -> bool:
    """Whether a file that starts so is wholly in a wider encoding, and need be refused only once."""
    return text.count("\0") > max(1, len(text) // 4)
