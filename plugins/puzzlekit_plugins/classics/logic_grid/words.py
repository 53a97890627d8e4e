"""Cut a clue or a name into words, so that letter case, commas, quotes and full stops make no difference."""

import re
import unicodedata
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

ARTICLES = ("the", "a", "an")
NUMBER = r"\d+(?:[.,:]\d+)*|(?<![\w.])\.\d+"
_SILENT = frozenset(".,\"'“”„‘’«»。、")
_CONTRACTED = re.compile(r"\b(is|was|are|does)n['’]t\b")


def words_of(text: str) -> Words:
    """Any other sign, such as $, ! or a dash, is a word of its own, so that none is ever overlooked."""
    text = _CONTRACTED.sub(r"\1 not", text.casefold().replace("−", "-"))
    words: list[str] = []
    for at, part in enumerate(re.split(f"({NUMBER})", text)):
        words += [part] if at % 2 else "".join(map(_spaced, part)).split()
    return tuple(words)


def without_article(words: Words) -> Words:
    return words[1:] if words[1:] and words[0] in ARTICLES else words


def listed(items: list[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if items[1:] else items[0]


def shortened(text: str, most: int = 40) -> str:
    """A user's text as a message quotes it."""
    return repr(text if len(text) <= most else f"{text[: most - 3]}...")


def _spaced(character: str) -> str:
    if character in _SILENT:
        return " "
    return character if unicodedata.category(character)[0] in "LM" else f" {character} "
