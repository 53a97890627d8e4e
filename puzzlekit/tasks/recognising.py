"""Find the kind of puzzle that a link or a JSON record names, so that the user need not give it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from puzzlekit import registry
from puzzlekit.cleaning.characters import quoted
from puzzlekit.cleaning.lines import clean_line
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle

if TYPE_CHECKING:
    from puzzlekit.formats import Record

Kinds = Mapping[str, type[Puzzle]]

SELF_DESCRIBING = re.compile(r"^\W{0,3}(?:\{\s*[\"“]|www\.)|://|^\S+\.\w+/\S*[?#]\S")
"""Finds JSON, or a link with or without its scheme. No name of a puzzle looks so."""
_DATA = re.compile("[/=]")
_ADDRESS = re.compile(r"(?:https?://|\b[\w.-]{1,60}\.[a-z]{2,6}/)[^\s\"'<>`]*")


class Unnamed(InputError):
    """The text may be a puzzle, but it does not say of which kind."""


class AnyKind(Puzzle):
    """Stands for the kind when it is left out. Each record is then read as the kind that it names."""

    name = "mixed"

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator["Record"]:
        """Of the lines between the links and records that every kind knows, only a plugin's own links can be read."""
        from puzzlekit.formats import Record

        data = (Record(line, text) for line, text in lines if clean_line(text, _DATA.search).strip(" \t,;"))
        for is_address, run in groupby(data, lambda record: bool(_ADDRESS.search(record.text))):
            if is_address:
                yield from (Record(line, address) for line, text in run for address in _ADDRESS.findall(text))
            else:
                yield next(run)  # a typed board is one bad record, not one for each row


def kind_of(text: str, kinds: Kinds | None = None) -> type[Puzzle]:
    """The kind that the text names, among some `kinds` by name or else among all that are installed."""
    from puzzlekit.formats.addresses import GameId, is_game_id, is_link, kind_in_link
    from puzzlekit.formats.jsonform import kind_in_record

    bare = text.lstrip("\ufeff").strip()
    if bare.startswith("{") and (name := kind_in_record(text)) is not None:
        if (kind := registry.puzzle_named(name) if kinds is None else kinds.get(name)) is None:
            raise InputError(f"that is a puzzle of the kind {quoted(name)}, and no plugin of that name is installed")
        return kind
    if is_link(bare):
        return reader_of(kind_in_link(bare), kinds)
    if is_game_id(bare) and (game := GameId.parse(bare).kind):
        return reader_of(game, kinds, tatham=True)
    if SELF_DESCRIBING.search(bare):
        for kind in _closest_first((kinds or registry.puzzles()).values(), "recognises"):
            if kind.recognises(bare):
                return kind
    what = f"{quoted(bare)} does not say which kind of puzzle it is" if bare else "there is no puzzle in it"
    raise Unnamed(f"{what}; name the kind too, or give a link or saved JSON")


def record_name(kind: type[Puzzle], text: str | None) -> str | None:
    """The `puzzle` of the record that reports a bad text: None if the kind was left out and cannot be told."""
    try:
        return (kind_of(text or "") if kind is AnyKind else kind).name
    except InputError:
        return None


def reader_of(site_name: str, kinds: Kinds | None = None, tatham: bool = False) -> type[Puzzle]:
    """The plugin that reads what puzz.link, or else Simon Tatham, calls by that name."""

    def reads(kind: type[Puzzle]) -> bool:
        return site_name == kind.tatham if tatham else site_name in kind.puzzlink

    namesake = registry.puzzle_named(site_name) if kinds is None else kinds.get(site_name)
    if namesake and reads(namesake):  # the usual case, in which the other plugins need not be imported
        return namesake
    readers = _closest_first(filter(reads, (kinds or registry.puzzles()).values()), "tatham" if tatham else "puzzlink")
    if readers:
        return readers[0]
    if namesake and (namesake.tatham if tatham else namesake.puzzlink):
        return namesake
    if namesake:
        raise InputError(f"that link is for {site_name}, but the installed plugin of that name reads no such links")
    raise InputError(
        f"that link is for {site_name}, a kind that no installed puzzle reads; "
        f"to add it, write a plugin: `puzzlekit new {site_name}` starts one, and docs/writing-a-puzzle.md explains"
    )


def _closest_first(kinds: Iterable[type[Puzzle]], member: str) -> list[type[Puzzle]]:
    """A subclass inherits its parent's links but may have other rules, so one that names them itself comes first."""
    return sorted(kinds, key=lambda kind: (member not in vars(kind), len(kind.__mro__)))
