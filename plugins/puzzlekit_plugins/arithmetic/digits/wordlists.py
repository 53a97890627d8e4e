"""Generate alphametics: read a list of words, and draw from it sums that might have one answer."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from puzzlekit import Chance, InputError, Undecided
from puzzlekit.formats import plain_text
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import is_letter, quoted, symbols, with_turkish_i
from puzzlekit_plugins.arithmetic.digits.puzzle import DigitPuzzle

Spelled: TypeAlias = tuple[str, ...]
"""The letters of a word."""
Words: TypeAlias = tuple[Spelled, ...]

_ADDENDS = (2, 3, 4)
_HOW_OFTEN = {"easy": (6, 3, 1), "medium": (3, 5, 2), "hard": (1, 6, 3)}
"""The weight of each number of addends."""
_FEW_WORDS = 8
"""Up to this many, every sum is tried."""
_MOST_SUMS, _MOST_DRAWS = 1500, 100_000
_CHOICES = 6
"""The words that are looked at to find one that shares many letters with those already drawn."""


@lru_cache(maxsize=1)
def read_words(text: str) -> Words:
    """The different words, in a fixed order. An entry that is not all letters cannot be in a sum, and is left out."""
    if len(text) > limits.WORD_LIST_CHARACTERS:
        raise InputError(f"the word list is past the limit of {limits.WORD_LIST_CHARACTERS:,} characters")
    if (at := text.find("\ufffd")) >= 0:
        raise InputError("the word list is not UTF-8 text; save it as UTF-8", len(text[: at + 1].splitlines()))
    entries = re.findall(r'[^\s,;|"“”、()[\]{}]+', re.sub("#[^\r\n]*", "", with_turkish_i(plain_text(text))))
    words = {
        tuple(word)
        for word in (symbols(entry.strip("'‘’.!?")) for entry in entries)
        if word and all(map(is_letter, word))
    }
    if len(words) >= 2:
        return tuple(sorted(words))
    fix = 'give them as in --words "SEND MORE MONEY", or name a file of them'
    if len(entries) == 1 and not words:
        raise InputError(f"{quoted(entries[0])} is neither a file nor a list of words; {fix}")
    raise InputError(f"an alphametic is made from a list of at least two words; {fix}")


def sums(words: Words, chance: Chance, settings: DigitPuzzle, level: str) -> Iterator[str]:
    """Sums that the settings leave room for, in a random order. Asking for more than there are is an error."""
    digits, base = len(settings.domain), settings.base
    most_letters = limits.EQUATION_UNKNOWNS if settings.repeats else digits

    def is_promising(drawn: Words) -> bool:
        """About one way in base^width of filling in a sum is right, and one answer is wanted."""
        letters, columns = len(set().union(*drawn)), base ** len(drawn[-1])
        ways = digits**letters if settings.repeats else math.perm(digits, letters)
        return columns <= 4 * ways <= 50 * columns or chance.fraction() < 0.05

    every = len(words) <= _FEW_WORDS
    drawn = _every_sum(words, chance) if every else (_random_sum(words, chance, level) for _ in range(_MOST_DRAWS))
    fitting = (each for each in drawn if _fits(each, most_letters, base))
    for *addends, total in fitting if every else itertools.islice(filter(is_promising, fitting), _MOST_SUMS):
        yield f"{' + '.join(map(''.join, addends))} = {''.join(total)}"
    fix = "give more words, of about the same length and with letters in common"
    if every:
        raise InputError(f"no sum of up to {max(_ADDENDS)} of these {len(words)} words has exactly one answer; {fix}")
    raise Undecided(f"found no sum of these {len(words):,} words that has exactly one answer; {fix}")


def _every_sum(words: Words, chance: Chance) -> Iterator[Words]:
    for count in chance.shuffled(_ADDENDS):
        for addends in chance.shuffled(itertools.combinations_with_replacement(words, count)):
            yield from ((*addends, total) for total in chance.shuffled(words))


def _random_sum(words: Words, chance: Chance, level: str) -> Words:
    drawn = [chance.pick(words)]
    for _ in range(chance.pick(_ADDENDS, _HOW_OFTEN[level])):
        used = set().union(*drawn)
        choices = [chance.pick(words) for _ in range(_CHOICES)]
        drawn.append(min(choices, key=lambda word: (word in drawn, len(set(word) - used) / len(word))))
    return tuple(sorted(drawn, key=len))


def _fits(words: Sequence[Spelled], letters: int, base: int) -> bool:
    """Could the last word be the total of the others, going by their lengths and letters?"""
    *addends, total = words
    carried = len(total) - max(map(len, addends))
    return carried >= 0 and base ** (carried - 1) < len(addends) and len(set().union(*words)) <= letters
