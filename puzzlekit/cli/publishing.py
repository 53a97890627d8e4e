"""The arguments of `publish`, which may be of any kinds: links, files, folders, and orders for new puzzles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlekit import limits, registry
from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli.sources import Item, files_of, opened
from puzzlekit.errors import InputError
from puzzlekit.formats import read_switch
from puzzlekit.formats.records import records
from puzzlekit.generating.proposals import generating_options
from puzzlekit.publishing.credits import Credits, credits_of
from puzzlekit.publishing.packs import kind_of_pack
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks import packs
from puzzlekit.tasks.generating import Generated
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.recognising import SELF_DESCRIBING, AnyKind, Unnamed, kind_of

_ORDER = re.compile(r"([\w-]+|\S+\.py):([a-z][\w-]*=.*)")
_NEXT_OPTION = re.compile(r",(?=[a-z][\w-]*=)")


class Found(NamedTuple):
    puzzle: Puzzle
    credits: Credits
    where: str
    """For a message about it."""


def gathered(arguments: Sequence[str], seed: int, timeout: float | None) -> Iterator[Found]:
    """The name of a kind holds for the typed puzzles after it. With nothing after it, it stands for its example."""
    named = [_kind_named(argument) for argument in arguments]
    kind: type[Puzzle] = AnyKind
    for at, argument in enumerate(arguments):
        if own := named[at]:
            kind = own
            if at + 1 == len(arguments) or named[at + 1] or _ORDER.fullmatch(arguments[at + 1]):
                yield Found(kind.example(), Credits(), f"the example of {kind.name}")
        elif files := files_of(argument):
            for name in files:
                with opened(name) as file:
                    yield from _read(kind, file.read(limits.PUBLISHED_CHARACTERS + 1), name)
        elif order := _ORDER.fullmatch(argument):
            yield from _made(registry.puzzle_class(order[1]), order[2], seed + at, timeout)
        elif kind is AnyKind and not SELF_DESCRIBING.search(argument):
            raise InputError(f"there is no file or kind of puzzle called {argument[:120]!r}")
        else:
            yield from _read(kind, argument, f"argument {at + 1}")


def _kind_named(argument: str) -> type[Puzzle] | None:
    if re.search(r"\.py(?::[\w-]*)?$", argument):
        return registry.puzzle_class(argument)
    with suppress(InputError):
        return None if SELF_DESCRIBING.search(argument) else registry.puzzle_class(argument)
    return None


def _read(kind: type[Puzzle], text: str, name: str) -> Iterator[Found]:
    if len(text) > limits.PUBLISHED_CHARACTERS:
        raise InputError(f"{name} is past the limit of {limits.PUBLISHED_CHARACTERS:,} characters")
    lines, done = text.split("\n"), 0
    try:
        kind = (kind is AnyKind and kind_of_pack(text)) or kind
    except InputError as error:
        raise InputError(f"{name}: {error.reason}") from None
    for line, own in records(lines, kind.split):
        item = Item(own, line, name)
        try:
            puzzle = load(_own_kind(own, kind), own)
        except Unnamed:
            raise item.located(
                InputError("this does not say which kind it is; put the kind's name before it")
            ) from None
        except InputError as error:
            raise item.located(error) from None
        # The words after a board may be the title of the next one.
        board = own.rstrip().split("\n")
        while len(board) > 1 and re.match(r"#|//|\s*$", board[-1]) and re.search(r"[^\W\d]{3}|^\s*$", board[-1]):
            board.pop()
        if board[1:] and not own.lstrip().startswith("{"):  # a kind's own way of splitting may have changed them
            board = lines[line - 1 : line - 1 + len(board)]
        credits = credits_of(puzzle, "\n".join(board), lines[done : line - 1], lines[min(line, len(lines)) - 1])
        yield Found(puzzle, credits, f"{item.origin}, line {item.line_of(InputError(''))}")
        done = line - 1 + len(board)


def _own_kind(text: str, named: type[Puzzle]) -> type[Puzzle]:
    """A link is of its own kind, whatever name came before it, unless that kind reads it too."""
    with suppress(InputError), Skipped():
        return kind_of(text, {named.name: named})
    try:
        return kind_of(text)
    except Unnamed:
        return named


def _made(kind: type[Puzzle], written: str, seed: int, timeout: float | None) -> Iterator[Found]:
    known, options = generating_options(kind), dict[str, Any]()
    for name, _, value in (each.partition("=") for each in _NEXT_OPTION.split(written)):
        name = name.replace("-", "_")
        wanted = known[name].type if name in known else int if name in ("count", "seed") else str
        if wanted is int and not (value.isascii() and value.isdecimal() and len(value) < 19):
            raise InputError(f"{name} takes a whole number, not {value!r:.40}")
        options[name] = int(value) if wanted is int else read_switch(value) if wanted is bool else value
    count, seed = options.pop("count", 1), options.pop("seed", seed)
    if not 1 <= count <= limits.PRINTED_PUZZLES:
        raise InputError(f"count must be from 1 to {limits.PRINTED_PUZZLES:,}, not {count:,}")
    for made, _ in packs.Pack(kind, count, seed, options | {"timeout": timeout}, 1, None).outcomes(None):
        if not isinstance(made, Generated):
            raise made.error
        yield Found(made.puzzle, Credits(level=made.difficulty), f"the new {kind.name} from seed {made.seed}")
