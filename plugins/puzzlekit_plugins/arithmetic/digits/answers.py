"""Read a player's answer: the working with its digits filled in, pairs such as S=9, or just the digits in order."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from puzzlekit import InputError
from puzzlekit.formats import plain_text
from puzzlekit_plugins.arithmetic.digits.characters import (
    BLANK,
    NUMERALS,
    REMAINDER,
    SHAPES,
    is_name,
    normalised,
    quoted,
    symbols,
    with_turkish_i,
)
from puzzlekit_plugins.arithmetic.digits.layout_rows import width_of
from puzzlekit_plugins.arithmetic.digits.line_cleaning import cleaned
from puzzlekit_plugins.arithmetic.digits.reading import read_working
from puzzlekit_plugins.arithmetic.digits.splitting import is_equation
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Word, Working, parts

_MARK = r"[^\s=:,;+*/^×÷()-]"
_PAIR = rf"(?<!{_MARK})({_MARK}++) ?[=:] ?({_MARK}++)"
_BETWEEN_PAIRS = re.compile(r" and (?![=:])|(?:(?<=\b\w[=:]\d)|(?<=\b\w = \d))\.$")
_UNDECIDED = (BLANK, ".", "?", "_")


def read_digits_filled(text: str, working: Working) -> list[int | None]:
    """The digit of each unknown, or None where the player has not decided."""
    digits: dict[int, int] = {}
    for place, symbol in _entries(plain_text(_digit_half(text)), working):
        name = working.unknowns[place]
        if symbol in _UNDECIDED or (symbol == name and name not in NUMERALS[: working.base]):
            continue
        digit = int(symbol) if re.fullmatch("[0-9]{1,2}", symbol) else NUMERALS.find(symbol) if len(symbol) == 1 else -1
        if digit not in range(working.base):
            raise InputError(f"{quoted(symbol)} is not a digit in base {working.base}; write ? for one that is unknown")
        if digits.setdefault(place, digit) != digit:
            raise InputError(f"the answer fills in {name} as both {digits[place]} and {digit}; it has one digit")
    return [digits.get(place) for place in range(len(working.unknowns))]


def _digit_half(text: str) -> str:
    """Of a sum drawn in letters and again in digits beside them, the digits. Any other text is kept whole."""
    lines = text.splitlines()
    rules = {at: found.end(1) for at, line in enumerate(lines) if (found := re.fullmatch("( *─+) +─+ *", line))}
    if not rules:
        return text
    return "\n".join(_past_column(line, max(rules.values())) for line in lines[: max(rules) + 2])


def _past_column(line: str, column: int) -> str:
    """What stands to the right of a column of the terminal, in which a letter may be two columns wide."""
    ends = accumulate(width_of(each, wide=True) for each in line)
    return "".join(each for each, end in zip(line, ends, strict=True) if end > column)


def _entries(text: str, working: Working) -> Iterator[tuple[int, str]]:
    """Each unknown that the text speaks of, with what is written for it."""
    lines = [cleaned(line) for line in text.splitlines()]
    flat = " ".join(with_turkish_i(" ".join(lines)).split())
    paired = _BETWEEN_PAIRS.sub(" ", re.sub("→|->", "=", re.sub("[{}'\"]", "", flat)))
    pairs = [(symbols(normalised(name)), value.upper()) for name, value in re.findall(_PAIR, paired)]
    if pairs and not re.sub(_PAIR, "", paired).strip(" ,;") and all(is_name(name[0]) for name, _ in pairs):
        for name, value in pairs:
            yield from _named(name, value, working)
    elif re.fullmatch(rf"[\w ,;.?□{SHAPES}]+", flat):
        yield from _listed(re.findall("[^ ,;]+", flat.upper()), working)
    else:
        yield from _filled_in(lines, working)


def _listed(items: list[str], working: Working) -> Iterator[tuple[int, str]]:
    """A table of letters and their digits, the puzzle's numbers, or a digit for each unknown."""
    unknowns = working.unknowns
    letters = [item for item in items if item in unknowns and item not in (BLANK, *NUMERALS[: working.base])]
    is_in_order = len(items) == len(unknowns) and all(unknowns.index(each) == items.index(each) for each in letters)
    if letters in (items[::2], items[: len(letters)]) and 2 * len(letters) == len(items) and not is_in_order:
        yield from zip(map(unknowns.index, letters), (item for item in items if item not in letters), strict=True)
    elif list(map(len, items)) == [len(word.places) for word in working.words]:
        for word, item in zip(working.words, items, strict=True):
            yield from _word_filled(word, item)
    else:
        # Where a letter comes twice, groups of digits are numbers of the puzzle and not digits in order.
        has_repeats = sum(place >= 0 for word in working.words for place in word.places) > len(unknowns)
        listed = items if len(items) == len(unknowns) or (has_repeats and items[1:]) else list("".join(items))
        if len(listed) != len(unknowns):
            raise InputError(f"the answer lists {len(listed)}, but the puzzle needs {len(unknowns)} digits")
        yield from enumerate(listed)


def _named(name: list[str], value: str, working: Working) -> Iterator[tuple[int, str]]:
    """S=9, or a whole word, as in SEND=9567."""
    values = [value] if len(name) == 1 else list(value)
    if len(values) != len(name):
        raise InputError(f"{quoted(''.join(name))} has {len(name)} digits, but the answer gives it {len(values)}")
    for letter, symbol in zip(name, values, strict=True):
        if letter not in working.unknowns or letter == BLANK:
            raise InputError(f"the puzzle has no letter {quoted(letter)}")
        yield working.unknowns.index(letter), symbol


def _filled_in(lines: list[str], working: Working) -> Iterator[tuple[int, str]]:
    if "X" not in working.unknowns and "X" not in NUMERALS[: working.base]:
        lines = [re.sub("[xX]", "×", line) for line in lines]
    if all(is_equation(line) for line in lines if line):
        lines = [";".join(lines)]
    if working.conditions:  # three dots or more between digits are the sign of a remainder, and not blanks
        lines = [re.sub(r"(?<=[^\s.=÷/])\s*\.{3,}\s*(?=\w+\s*(?:;|$))", REMAINDER, line) for line in lines]
    answer = read_working([normalised(line.replace(".", BLANK)) for line in lines], len(NUMERALS))
    asked: Sequence[Word | Chain] = working.words
    given: Sequence[Word | Chain] = answer.words
    if _outline(working) != _outline(answer):
        # Comparing the equations lets a layout be answered on a line, and the other way round.
        asked, given = _flattened(working), _flattened(answer)
    if list(map(_form, asked)) != list(map(_form, given)):
        wanted = "; ".join(map(str, working.equations))
        raise InputError(f"the answer does not have the puzzle's form; fill in the digits of {quoted(wanted)}")
    for word, filled in zip(asked, given, strict=True):
        if isinstance(word, Word) and isinstance(filled, Word):
            yield from _word_filled(word, filled.symbols)


def _word_filled(word: Word, filled: Sequence[str]) -> Iterator[tuple[int, str]]:
    for place, printed, symbol in zip(word.places, word.symbols, filled, strict=True):
        if place >= 0:
            yield place, symbol
        elif symbol != printed:
            raise InputError(f"the answer has {symbol} where the puzzle has the written digit {printed}")


def _outline(working: Working) -> list[list[str | int]]:
    """The signs of each row, and the lengths of its numbers."""
    return [[len(part.places) if isinstance(part, Word) else part for part in row] for row in working.rows]


def _flattened(working: Working) -> list[Word | Chain]:
    return [part for equation in working.equations for part in parts(*equation)]


def _form(part: Word | Chain) -> object:
    return len(part.places) if isinstance(part, Word) else list(part.signs)
