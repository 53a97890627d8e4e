"""The forms of a clue. Every way of reading all of its words is found, so that none is dropped or guessed at."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from puzzlekit import InputError

from .categories import Item
from .vocabulary import Link, Vocabulary
from .words import ARTICLES, Words, words_of

Term: TypeAlias = frozenset[Item]
"""All the values that some words may mean."""
Found: TypeAlias = Iterator[tuple[int, Any]]
"""For each way of reading on from a position, where that ends and what was read."""
Form: TypeAlias = Literal["is", "none", "either", "or", "or both", "pairs", "different", "compare"]

_MOST_TRIES = 20_000


class Relation(NamedTuple):
    """How the first value stands to the others. `sign` is -1 for before, 1 for after, and 0 for beside or between."""

    scale: Literal["place", "amount", "age"]
    sign: int
    adjacent: bool = False


class Reading(NamedTuple):
    form: Form
    terms: tuple[Term, ...]
    relation: Relation | None = None
    negated: bool = False
    difference: Words = ()
    categories: frozenset[int] = frozenset()
    """Those in which a comparison may be meant."""


def _relations() -> dict[Words, Relation]:
    table = dict.fromkeys(("next to", "beside", "adjacent to"), Relation("place", 0, adjacent=True))
    for sign, side, time, phrases, age in (
        (-1, "left", "before", ("less than", "fewer than"), "younger than"),
        (1, "right", "after", ("more than", "greater than"), "older than"),
    ):
        for phrase in (f"{side} of", f"to the {side} of", time, "earlier than" if sign < 0 else "later than"):
            table |= dict.fromkeys((phrase, f"somewhere {phrase}", f"sometime {phrase}"), Relation("place", sign))
            closely = ("just", "directly", "immediately", *["right"] * (phrase == time))
            table |= {f"{word} {phrase}": Relation("place", sign, adjacent=True) for word in closely}
        table |= dict.fromkeys(phrases, Relation("amount", sign)) | {age: Relation("age", sign)}
    return {words_of(phrase): relation for phrase, relation in table.items()}


RELATIONS = _relations()
NUMBERS = {word: str(at) for at, word in enumerate(words_of("one two three four five six seven eight nine ten"), 1)}
_WHOEVER = ("whoever", "the one who", "the one that", "the person who")
_FORMS: dict[Form, list[str]] = {
    "is": ["TERM IS"],
    "none": [
        "TERM ISN'T",
        "TERM VERB neither OBJECT nor OBJECTS/nor",
        "TERM neither IS nor IS",
        "neither TERM nor TERMS/nor IS!",
    ],
    "either": ["TERM VERB either OBJECTS/or or OBJECT", "TERM either IS or IS", "either TERMS/or or TERM IS!"],
    "or": ["TERM VERB OBJECTS/or or OBJECT", "TERM IS or IS", "TERMS/or or TERM IS!"],
    "or both": ["TERM VERB either? OBJECT or OBJECT or both", "TERM either? IS or IS or both"],
    "pairs": ["of TERM and TERM one IS and the other IS", "of TERM and TERM one VERB OBJECT and the other OBJECT"],
    "different": ["TERMS/and and TERM are all? different people?", "TERMS/and and TERM are not the same"],
}
"""A word in capitals is a part that `Parser._part` reads. A word with ? may be left out, and ! marks the subject."""


class Parser:
    def __init__(self, vocabulary: Vocabulary, words: Words) -> None:
        self._vocabulary, self._words, self._tries = vocabulary, words, 0
        self._every = frozenset(range(len(vocabulary.categories)))

    def readings(self) -> set[Reading]:
        found = set(self._comparisons())
        for form, patterns in _FORMS.items():
            for pattern in patterns:
                for terms in self._matches(pattern.split(), 0, (), self._every):
                    found.add(Reading(form, (terms[-1], *terms[:-1]) if pattern.endswith("!") else terms))
        return found

    def _matches(
        self, parts: list[str], at: int, terms: tuple[Term, ...], objects: frozenset[int]
    ) -> Iterator[tuple[Term, ...]]:
        """The terms of each way in which the parts cover the rest of the clue. An object is in one of `objects`."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise InputError("the clue can be read in too many ways; give the values names that are less alike")
        if not parts:
            yield from [terms] * (at == len(self._words))
            return
        part, *rest = parts
        name, _, joint = part.partition("/")
        if joint:  # a list of one or more, with or without that word between them
            yield from self._matches([name[:-1], *rest], at, terms, objects)
            for stop, term in self._part(name[:-1], at, objects):
                yield from self._matches([f"{joint}?", *parts], stop, (*terms, term), objects)
        elif part == "VERB":
            for stop, link in self._links(at, negated=False):
                yield from self._matches(rest, stop, terms, link.categories)
        elif part.isupper():
            for stop, term in self._part(part.removesuffix("!"), at, objects):
                yield from self._matches(rest, stop, (*terms, term), objects)
        else:
            for stop in self._after(at, [part.removesuffix("?")], optional=part.endswith("?")):
                yield from self._matches(rest, stop, terms, objects)

    def _part(self, name: str, at: int, objects: frozenset[int]) -> Found:
        """IS and ISN'T are a verb with its object, and an OBJECT is a term that suits the last VERB."""
        if name in ("IS", "ISN'T"):
            for stop, link in self._links(at, negated=name == "ISN'T"):
                yield from self._terms(stop, link.categories)
        else:
            yield from self._terms(at, objects if name == "OBJECT" else self._every)

    def _terms(self, at: int, categories: frozenset[int]) -> Found:
        """A value, or "whoever drinks tea"."""
        yield from self._values(at, categories)
        for start in self._after(at, _WHOEVER) if categories == self._every else ():
            for stop, link in self._links(start, negated=False):
                yield from self._values(stop, link.categories)

    def _values(self, at: int, categories: frozenset[int]) -> Found:
        for start in self._after(at, ARTICLES, optional=True):
            for stop, items in self._vocabulary.found(self._vocabulary.values, self._words, start):
                if term := frozenset(item for item in items if item.category in categories):
                    yield stop, term

    def _links(self, at: int, negated: bool) -> Iterator[tuple[int, Link]]:
        found = self._vocabulary.found(self._vocabulary.links, self._words, at)
        return ((stop, link) for stop, link in found if link.negated == negated)

    def _after(self, at: int, phrases: Iterable[str], optional: bool = False) -> list[int]:
        """The position after each of the phrases that comes next."""
        spelt = (tuple(phrase.split()) for phrase in phrases)
        return [at] * optional + [at + len(each) for each in spelt if self._words[at : at + len(each)] == each]

    def _comparisons(self) -> Iterator[Reading]:
        vocabulary = self._vocabulary
        for at, first in self._terms(0, self._every):
            for start, link in vocabulary.found(vocabulary.comparing, self._words, at):
                for rest in self._betweens, self._relations:
                    yield from self._in_category(rest, start, Reading("compare", (first,), None, link.negated), link)

    def _in_category(self, rest: Callable[[int, Reading], Found], at: int, begun: Reading, link: Link) -> Iterator[Any]:
        """A comparison may end by naming its category, as in "by age"."""
        for stop, reading in rest(at, begun):
            if stop == len(self._words):
                yield reading._replace(categories=link.categories)
            for start in self._after(stop, ("in", "by", "in the", "by the")):
                if (named := self._vocabulary.names.get(self._words[start:])) in link.categories:
                    yield reading._replace(categories=frozenset([named]))

    def _betweens(self, at: int, begun: Reading) -> Found:
        for adjacent, phrases in (False, ["between", "somewhere between"]), (True, ["directly between"]):
            for start in self._after(at, phrases):
                for middle, second in self._terms(start, self._every):
                    for joint in self._after(middle, ["and"]):
                        for stop, third in self._terms(joint, self._every):
                            terms = (*begun.terms, second, third)
                            yield stop, begun._replace(terms=terms, relation=Relation("place", 0, adjacent))

    def _relations(self, at: int, begun: Reading) -> Found:
        for middle, difference in self._differences(at):
            for phrase, relation in RELATIONS.items():
                if self._words[middle : middle + len(phrase)] == phrase and not (difference and relation.adjacent):
                    for stop, second in self._terms(middle + len(phrase), self._every):
                        terms = (*begun.terms, second)
                        yield stop, begun._replace(terms=terms, relation=relation, difference=difference)

    def _differences(self, at: int) -> Found:
        """Nothing, or a few words with a number among them. What they measure is worked out later."""
        yield at, ()
        for start in self._after(at, ["exactly"], optional=True):
            for stop in range(start + 1, min(start + 6, len(self._words))):
                words = (NUMBERS.get(self._words[start], self._words[start]), *self._words[start + 1 : stop])
                if any(word[-1].isdecimal() for word in words):
                    yield stop, words
