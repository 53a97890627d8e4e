"""From the text of a clue to its one meaning, or to a refusal that offers the nearest form that is understood."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from puzzlekit import InputError
from puzzlekit_plugins import limits

from .categories import Category, Item
from .clauses import Clause, clauses_of
from .comparisons import Ambiguous
from .grammar import RELATIONS, Parser, Reading, Term
from .vocabulary import Vocabulary, vocabulary_of
from .words import ARTICLES, Words, listed, shortened, words_of

_ORDERS = ("left of", "right of", "before", "after")
_COMPARISONS = ("next to", *_ORDERS, *(f"just {each}" for each in _ORDERS), "more than", "less than")
_FORMS = (
    "{} is {}",
    "{} is not {}",
    *(f"{{}} is {denial}{phrase} {{}}" for phrase in _COMPARISONS for denial in ("", "not ")),
    "{} is either {} or {}",
    "either {} or {} is {}",
    "{} is neither {} nor {}",
    "neither {} nor {} is {}",
    "{} is between {} and {}",
    "{} is not between {} and {}",
    "{}, {} and {} are all different",
    "of {} and {}, one is {} and the other {}",
    "{}, {}, {} and {} are all different",
)
_DENIALS = {"not", "no", "never", "neither", "nor", "cannot", "t", "different", "dislikes", "hates", "≠", "!"}
_GRAMMAR = {*ARTICLES, *words_of(" ".join(_FORMS)), *(word for phrase in RELATIONS for word in phrase)}
_GRAMMAR |= {"whoever", "who", "both", "exactly", "by"}


@lru_cache(maxsize=4096)
def meaning(categories: tuple[Category, ...], clue: str) -> tuple[Clause, ...]:
    """The clauses of a clue. It raises `InputError` unless all its words can be read, and in only one way."""
    if len(clue) > limits.LOGIC_CLUE:
        raise InputError(f"the clue {shortened(clue)} is too long: the limit is {limits.LOGIC_CLUE} characters")
    vocabulary = vocabulary_of(categories)
    if (clauses := _understood(vocabulary, clue)) is None:
        raise InputError(_refusal(vocabulary, clue))
    if () in clauses:
        raise InputError(f"the clue {shortened(clue, 60)} can never hold, whatever the other clues say")
    return clauses


def values_in(vocabulary: Vocabulary, words: Words) -> Iterator[tuple[range, Term]]:
    """Each value that is named, taking the longest name wherever there is a choice."""
    at = 0
    while at < len(words):
        found = max(vocabulary.found(vocabulary.values, words, at), default=None, key=lambda each: each[0])
        if found:
            yield range(at, found[0]), found[1]
        at = found[0] if found else at + 1


def _understood(vocabulary: Vocabulary, clue: str) -> tuple[Clause, ...] | None:
    meanings: set[tuple[Clause, ...]] = set()
    faults: list[InputError] = []
    readings = Parser(vocabulary, words_of(clue.removesuffix("!"))).readings()
    for reading in sorted(readings, key=lambda each: (len(each.difference), repr(each))):
        try:
            meanings.add(clauses_of(reading, _items(vocabulary, reading), vocabulary.categories))
        except Ambiguous as doubt:
            raise InputError(f"the clue {shortened(clue)} is ambiguous: {doubt.reason}") from None
        except InputError as fault:
            faults.append(fault)
    if len(meanings) > 1:
        raise InputError(f"the clue {shortened(clue)} can be read in two ways; put its category before each value")
    if faults and not meanings:
        raise faults[0]
    return meanings.pop() if meanings else None


def _items(vocabulary: Vocabulary, reading: Reading) -> list[Item]:
    for term in reading.terms:
        if len(term) > 1:
            spellings = [shortened(vocabulary.name(item), 30) for item in sorted(term)[:3]]
            raise Ambiguous(f"write {listed(spellings, 'or')}")
    return [item for term in reading.terms for item in term]


def _refusal(vocabulary: Vocabulary, clue: str) -> str:
    words = words_of(clue.removesuffix("!"))
    known = _GRAMMAR.union(*vocabulary.values, *vocabulary.links)
    unknown = [word for word in words if word not in known and not word[-1].isdecimal()]
    cause = f"{shortened(unknown[0], 24)} is not a value or a known word" if unknown else "it has no known form"
    mended: dict[str, str] = {}
    for names in known - _DENIALS, set().union(*vocabulary.values):  # a value wins over a word of the grammar
        matches = ((word, get_close_matches(word, sorted(names), 1, 0.65)) for word in unknown[:8])
        mended |= {word: close[0] for word, close in matches if close and word not in _DENIALS}
    nearest = _nearest(vocabulary, tuple(mended.get(word, word) for word in words))
    is_joined = re.search(r"\w\w\w[.;] +\w", clue) or (words.count("is") > 1 and "other" not in words)
    spans = [span for span, _ in values_in(vocabulary, words)]
    adds_a_denial = len(spans) == 3 and words[spans[1].stop : spans[2].start].count("not") and words[1:2] == ("is",)
    if (is_joined and len(spans) > 3) or adds_a_denial:
        return "the line seems to hold several clues; put each on a line of its own"
    return f"the clue is not understood: {cause}; the nearest form is {shortened(nearest, 110)}"


def _nearest(vocabulary: Vocabulary, words: Words) -> str:
    """The form that is most like the words, with the values that they name. It denies if they seem to."""
    found = list(values_in(vocabulary, words))
    names = [vocabulary.name(min(term)) for _, term in found]
    starts, inside = {span.start for span, _ in found}, {at for span, _ in found for at in span}
    kept = [(at, word) for at, word in enumerate(words) if at in starts or at not in inside]
    outline = " ".join("{}" if at in starts else word for at, word in kept)
    denies = not _DENIALS.isdisjoint(outline.split())
    slots = min(max(len(names), 2), 4)
    forms = [form for form in _FORMS if form.count("{}") == slots and _DENIALS.isdisjoint(form.split()) != denies]
    said = set(outline.split()) | {"is", "{}", "{},", "not", "neither", "nor", "either"}
    if not said.isdisjoint(("immediately", "directly")):
        said.add("just")

    def likeness(form: str) -> tuple[float, float]:
        parts = form.split()
        return sum(1 if part in said else -1.5 for part in parts), SequenceMatcher(None, form, outline).ratio()

    filled = [form.format(*names, "VALUE", "VALUE") for form in sorted(forms, key=likeness, reverse=True)]
    for attempt in [filled[0], *(f"{filled[0]} in {category.name}" for category in vocabulary.categories)]:
        with suppress(InputError):
            if _understood(vocabulary, attempt) is not None:
                return attempt
    return filled[0]
