"""The typed form of a logic grid: a line for each category, and then a line for each clue."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from puzzlekit import InputError
from puzzlekit.formats import Record, clean_line, plain_text, skip_title
from puzzlekit_plugins import limits

from .categories import Category, check_together, tidy
from .clues import meaning, values_in
from .vocabulary import vocabulary_of
from .words import shortened, words_of

Line = tuple[int, str]

_LONGEST_LINE = limits.THEME_VALUES * (limits.LOGIC_NAME + 4)
_NUMBERING = re.compile(r"(?i)(?:clue ?(\d{1,4}) ?[.:)-]?|\((\d{1,4})\)|(\d{1,4})(?:\)|[.:](?!\d)|\t))[\s,;]*")
_OWN_NUMBER = re.compile(r"(\d{1,4})\. (.*)")
_BULLET = re.compile(r"^[-*•–·]\s+")
_HEADING = re.compile(r"(?i)(?:the )?(?:categories|clues|hints):?|[-=_*]{3,}")
_QUESTION = re.compile(r"(?i)(?:who|whose|which|what|where|when|how|can you)\b[^.!]*\?")
_CATEGORY = re.compile(r"([^:()]+?) *(?:\(([^()]*)\))? *(?:(?<!\d):|:(?!\d\d))(.*)")
_CREDITS = re.compile(r"(?i)(?:title|author|by|date|difficulty|level|puzzle ?\d*|notes?|description) *:[^,;\t]*")


def read_text(text: str) -> tuple[tuple[Category, ...], tuple[str, ...]]:
    """The categories and the clues. Above the categories, a line that names fewer than two values is a title."""
    categories, others = read_categories(text)
    if len(categories) < 2:
        where = others[0][0] if others and not categories else None
        raise InputError("a logic grid starts with two or more categories, as in 'pet: cat, dog, fish'", where)
    for count, (line, _) in enumerate(categories, 1):
        with _on(line):
            check_together([category for _, category in categories[:count]])
    known = tuple(category for _, category in categories)
    numbers, clues = list[int | None](), list[str]()
    for line, typed in others:
        number = _NUMBERING.match(typed)
        clue = tidy(typed[number.end() :] if number else typed)
        if _QUESTION.fullmatch(clue) or (line < categories[0][0] and _named(known, clue) < 2):
            skip_title(typed)
            continue
        if len(clues) == limits.LOGIC_CLUES:
            raise InputError(f"there are too many clues: the limit is {limits.LOGIC_CLUES}", line)
        with _on(line):
            meaning(known, clue)
        numbers.append(int(number[number.lastindex or 0]) if number else None)
        clues.append(clue)
    if None not in numbers and len(set(numbers)) == len(numbers):  # hints must quote the numbers that were typed
        clues = [f"{number}. {clue}" for number, clue in zip(numbers, clues, strict=True)]
    return known, tuple(clues)


def read_categories(text: str) -> tuple[list[tuple[int, Category]], list[Line]]:
    """The categories, and the other lines that have anything in them, each with the number of its line."""
    typed = plain_text(text).rstrip().split("\n")
    lines = enumerate(typed, 1) if typed[1:] else ((1, part) for part in typed[0].split(" / "))
    categories, others = list[tuple[int, Category]](), list[Line]()
    for line, bare in ((line, _bare(each)) for line, each in lines):
        with _on(line):
            if _CREDITS.fullmatch(bare) and not _named(tuple(each for _, each in categories), bare):
                skip_title(bare)
            elif category := _category(bare):
                categories.append((line, category))
            elif bare and not _HEADING.fullmatch(bare):
                others.append((line, bare))
    return categories, others


def write_text(categories: Sequence[Category], clues: Sequence[str]) -> str:
    lines = []
    for category in categories:
        notes = ", ".join(filter(None, ["ordered" * category.ordered, category.verb]))
        lines.append(f"{category.name}{notes and f' ({notes})'}: {', '.join(category.values)}")
    return "\n".join([*lines, *(f"{number}. {clue}" for number, clue in numbered(clues))])


def check_writable(category: Category) -> None:
    """Refuse a name that would make the category's line read as something else."""
    again = _category(_bare(write_text([category], [])))
    if not again or again.name != category.name or category.name.startswith("{"):
        raise InputError(f"a category cannot be called {shortened(category.name)}, which starts as a clue or JSON does")


def numbered(clues: Sequence[str]) -> list[tuple[int, str]]:
    """A clue's number is its place in the list, unless it starts with one of its own."""
    matches = (_OWN_NUMBER.fullmatch(clue) for clue in clues)
    return [(int(own[1]), own[2]) if own else (at + 1, clues[at]) for at, own in enumerate(matches)]


def split_puzzles(lines: Iterable[Line]) -> Iterator[Record]:
    """A category that comes after a clue starts the next puzzle, with any title that stands apart from the clues."""
    held: list[Line] = []
    categories: list[Category] = []
    last_clue, follows_a_clue = 0, False
    for line in lines:
        bare = plain_text(line[1]).partition("#")[0].replace("**", "").strip(' \t\r\n,;"')
        category = None
        with suppress(InputError):
            category = _category(bare)
        if category and (last_clue or category.name in [each.name for each in categories[:1]]):
            yield Record.of(held[: last_clue or None])
            held, categories, last_clue = held[last_clue or len(held) :], [], 0
        held.append(line)
        if category:
            categories += [category] * (len(categories) <= limits.LOGIC_CATEGORIES)
        elif categories and bare and (follows_a_clue or _NUMBERING.match(bare) or _named(tuple(categories), bare)):
            last_clue = len(held)
        follows_a_clue = last_clue == len(held)
    if held:
        yield Record.of(held)


def _bare(line: str) -> str:
    """Without a comment, a bullet, bold type, or the quotes and empty fields that a spreadsheet adds."""
    bare = clean_line(line, is_data=lambda _: True).replace("**", "").strip(" \t,;")
    if re.fullmatch(r'"(?:[^"]|"")*"', bare):
        bare = bare[1:-1].replace('""', '"')
    return _BULLET.sub("", bare.strip())


def _category(line: str) -> Category | None:
    if _NUMBERING.match(line) or _HEADING.fullmatch(line) or _CREDITS.fullmatch(line) or len(line) > _LONGEST_LINE:
        return None
    if not (found := _CATEGORY.fullmatch(line)) or {"is", "not"} & set(words_of(found[1])):
        return None
    if not (rest := found[3].strip(" \t,;")):
        raise InputError("put a category's values on the same line as its name; a # starts a comment")
    # A comma between digits is part of a number, as in $1,000, if the values are parted by more than a bare comma.
    separator = r"[;\t]" if re.search(r"[;\t]", rest) else r"(?<!\d),|,(?!\d)" if ", " in rest else ","
    values = [value.strip(' "') for value in re.split(f"{separator}|、", rest)]
    if not values[1:]:
        raise InputError("put commas between the values of a category; if the line is a title, start it with #")
    values[-1] = re.sub(r"^and |(?<=\w\w\w)\.$", "", values[-1]) if values[-1].count(".") < 2 else values[-1]
    notes = [tidy(note) for note in (found[2] or "").split(",") if note.strip()]
    verbs = [note for note in notes if note.lower() not in ("ordered", "in order")]
    if verbs[1:]:
        raise InputError("the brackets of a category hold 'ordered', one verb, or both")
    return Category(found[1].strip('"'), tuple(values), len(verbs) < len(notes), "".join(verbs))


def _named(categories: tuple[Category, ...], line: str) -> int:
    words = words_of(line[: limits.LOGIC_CLUE])
    return len(list(values_in(vocabulary_of(categories), words))) if words and categories else 0


@contextmanager
def _on(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.reason, line) from None
