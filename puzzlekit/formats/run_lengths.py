"""Run-length strings of cells, which game IDs and links both use."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from string import ascii_lowercase
from typing import TypeVar

from puzzlekit.cleaning.characters import quoted
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape

T = TypeVar("T")


def skip_length(letter: str, first: str) -> int:
    """How many blanks a letter stands for, where `first` is one. Anything that is no such letter gives 0."""
    return ord(letter) - ord(first) + 1 if len(letter) == 1 and first <= letter <= "z" else 0


def skipping(cells: Iterable[T | None], first: str, spell: Callable[[T], str], between: str = "") -> Iterator[str]:
    """Spell each value, and each run of blanks as letters from `first` to z."""
    letters = ascii_lowercase[ascii_lowercase.index(first) :]
    for blank, run in groupby(cells, key=lambda value: value is None):
        if blank:
            full, rest = divmod(len(list(run)), len(letters))
            yield "z" * full + (letters[rest - 1] if rest else "")
        else:
            yield between.join(spell(value) for value in run if value is not None)


def flattened(rows: Iterable[Iterable[T]]) -> list[T]:
    return [value for row in rows for value in row]


def check_length(found: int, wanted: int, source: str, unit: str = "cells") -> None:
    if found < wanted:
        raise InputError(f"{source} is cut short: it gives {found:,} of {wanted:,} {unit}; copy the whole of it")
    if found > wanted:
        raise InputError(f"{source} is too long: it gives more than the {wanted:,} {unit} that its size calls for")


def area(shape: Shape) -> int:
    return shape[0] * shape[1]


def stray(piece: str, source: str) -> InputError:
    return InputError(f"{quoted(piece)} has no meaning at its place in {source}; is it for another kind of puzzle?")
