"""Cut a line of equations into words and signs, and tell the letter x from a times sign."""

import re
from typing import NamedTuple

from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.digits.characters import (
    BLANK,
    SPACED_OUT,
    SUPERSCRIPTS,
    TIMES_LETTERS,
    WORD,
    is_shape,
    quoted,
    symbols,
)

_TOKEN = re.compile(rf"({WORD}(?:\s+{WORD})*)|⁻?[{SUPERSCRIPTS}]+|==|\S")
_BETWEEN = re.compile(rf"(?<=[^\s+\-×÷^(\[=;])(\s*)([{TIMES_LETTERS}])(?=(\s*)([^\s+\-×÷^)\]=;⁻{SUPERSCRIPTS}]))")


class Token(NamedTuple):
    column: int
    text: str
    symbols: list[str] | None = None
    """The places of a word. A sign has none."""


def tokens(line: str) -> list[Token]:
    """The tokens of a normalised line, and then an empty one for its end."""
    if any(cross in line for cross in TIMES_LETTERS):
        line = _with_times_signs(line)
    found = []
    for match in _TOKEN.finditer(line):
        column = match.start() + 1
        found.append(Token(column, match[0], word_symbols(match[1], column) if match[1] else None))
    return [*found, Token(len(line.rstrip()) + 1, "")]


def word_symbols(text: str, column: int) -> list[str]:
    """The places of a word, which may be spaced out as S E N D is."""
    pieces = [symbols(piece) for piece in text.split()]
    if len(pieces) == 1:
        return pieces[0]
    if any(len(piece) > 1 for piece in pieces):
        raise InputError(f"{quoted(text)}, at character {column}, needs a sign such as + or = between its numbers")
    return [piece[0] for piece in pieces]


def _with_times_signs(line: str) -> str:
    """Respell each x that lies between two numbers and cannot be a letter."""
    between = {match.start(2): match for match in _BETWEEN.finditer(line)}
    others = [each for at, each in enumerate(line) if each.isalpha() and at not in between]
    if not others and (BLANK in line or any(map(is_shape, line))):
        return _replaced(line, set(between))
    apart = {
        at
        for at, match in between.items()
        if (match[1] or line[at - 1] in f")]{SUPERSCRIPTS}") and (match[3] or match[4] in "([")
    }
    signed = _replaced(line, apart)
    has_spaced_word = bool(others and SPACED_OUT.search(signed))
    among_capitals = "".join(others).isupper()
    for at in between:
        stands_out = among_capitals and line[at].islower()
        in_spaced_word = at in apart and has_spaced_word
        if (in_spaced_word and not stands_out) or (stands_out and at not in apart):
            raise InputError(
                f"the {line[at]} at character {at + 1} could be a letter or a times sign; "
                "write * to multiply, or write its word in one case and without spaces"
            )
    return signed


def _replaced(line: str, places: set[int]) -> str:
    return "".join("×" if at in places else each for at, each in enumerate(line))
