"""Write an equation with the digits that its blanks may still be, as in 1□ × 4 = (6|7)8."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from puzzlekit_plugins.arithmetic.digits.characters import NUMERALS
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Equation, Term, Word, Working, parts

LONGEST = 30
"""An equation with more digits than this is no help when it is written out."""


def with_candidates(working: Working, left: Mapping[int, Sequence[int]], every: Sequence[int]) -> str | None:
    """The shortest equation that has all these unknowns, if any of them has lost one of `every` digit."""
    narrowed = {unknown: digits for unknown, digits in left.items() if len(digits) < len(every)}

    def written(term: Term) -> Term:
        if isinstance(term, Chain):
            return Chain(term.signs, [*map(written, term.terms)])
        spots = zip(term.symbols, term.places, strict=True)
        return Word([_choice(narrowed[at]) if at in narrowed else symbol for symbol, at in spots], term.places)

    fitting = [each for each in working.equations if left.keys() <= {*_places(each)} and len(_places(each)) <= LONGEST]
    if not fitting or not narrowed:
        return None
    return str(Equation(*map(written, min(fitting, key=lambda each: len(_places(each))))))


def _places(equation: Iterable[Term]) -> list[int]:
    return [place for each in parts(*equation) if isinstance(each, Word) for place in each.places]


def _choice(digits: Sequence[int]) -> str:
    """Three or more digits in a row are written by their ends."""
    words = []
    for _, spots in groupby(range(len(digits)), key=lambda at: digits[at] - at):
        run = [NUMERALS[digits[at]] for at in spots]
        words += [f"{run[0]}–{run[-1]}"] if run[2:] else run
    return f"({'|'.join(words)})" if digits[1:] else words[0]
