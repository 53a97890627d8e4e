"""From options, or from text in any format, to one puzzle; and back to text."""

import dataclasses
import inspect
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, Literal, TypeVar, get_args, get_origin

from puzzlekit import limits
from puzzlekit.cleaning.characters import plain_text, quoted
from puzzlekit.cleaning.notes import Reading, Skipped
from puzzlekit.errors import InputError, ModelError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import SIZES, check_size, checked, field_options, fields, options_of, parameters, resolved

P = TypeVar("P", bound=Puzzle)
Format = Literal["text", "json", "tatham", "puzzlink"]

_TITLED = re.compile(r"([A-Z]\w+|[a-z]+(?! *\w))((?: [^:=]*)?)[\s,;]*")
_ON_ONE_LINE = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""JSON lets these stand in a string, but much that reads lines takes them for the end of one."""


class OtherKind(InputError):
    """The text is a link or a game ID for another kind of puzzle, which its own site calls `kind`."""

    def __init__(self, kind: str, wanted: str, tatham: bool = False) -> None:
        super().__init__(f"that link is for {kind}, not {wanted}")
        self.kind, self.tatham = kind, tatham


def make(kind: type[P], text: str | None, given: Mapping[str, Any]) -> P:
    if kind.__init__ is object.__init__ and _has_fields(kind):
        raise ModelError(f"{kind.__name__} has fields, so put @dataclass(frozen=True) above it")
    options = checked(kind, given, options_of(kind)) if given else {}
    puzzle = _built(kind, options) if text is None else _read(kind, text, options)
    return _adjusted(puzzle, options) if options else puzzle


def written(puzzle: Puzzle, form: str) -> str:
    """A puzzle has its JSON as its text if it has no text form, or if that would lose the value of a field."""
    if form in puzzle.exports:
        return puzzle.exports[form](puzzle)
    if form == "tatham":
        return str(puzzle.to_tatham())
    if form == "puzzlink":
        return str(puzzle.to_puzzlink())
    if form == "text" and type(puzzle).write is not Puzzle.write:
        text = puzzle.write()
        if not puzzle._text_may_omit_fields() or _trial(type(puzzle), text, {}) == puzzle:
            return text
    import json

    from puzzlekit.formats.jsonform import to_json

    return json.dumps(to_json(puzzle, puzzle.name), ensure_ascii=False).translate(_ON_ONE_LINE)


def _has_fields(kind: type[Puzzle]) -> bool:
    hints = (resolved(kind, name, hint) for name, hint in inspect.get_annotations(kind).items())
    return any((get_origin(hint) or hint) is not ClassVar for hint in hints)


def _may_be_empty(hint: Any) -> bool:
    """Whether the type is a tuple of any length."""
    if hasattr(hint, "__value__"):  # an alias made by the type statement
        return _may_be_empty(hint.__value__)
    return get_origin(hint) is tuple and get_args(hint)[-1:] == (...,)


def _built(kind: type[P], options: dict[str, Any]) -> P:
    """Removes from `options` those that it uses."""
    if taken := _taken(options, parameters(kind.build)):
        return kind.build(**taken)
    sizes = _taken(options, SIZES)
    if not sizes:
        return kind.example()
    values = _taken(options, field_options(kind))
    for field in fields(kind):
        if field.name in SIZES:
            values[field.name] = sizes.get(field.name) or next(iter(sizes.values()))
        elif field.init and field.name not in values and field.default is field.default_factory is dataclasses.MISSING:
            if not _may_be_empty(resolved(kind, field.name, field.type)):
                raise InputError(f"a size alone does not make a {kind.name} puzzle; give one, or generate one")
            values[field.name] = ()
    return kind(**values)


def _read(kind: type[P], text: str, options: dict[str, Any]) -> P:
    """Removes from `options` those that it uses."""
    bare = text.lstrip("\ufeff").strip()
    if kind.recognises(bare):
        with Reading():
            return kind.read(bare, **_taken(options, parameters(kind.read)))
    if bare.startswith("{"):
        from puzzlekit.formats.jsonform import from_json, text_within
        from puzzlekit.formats.pasted import json_as_parts

        if within := text_within(kind.name, text):
            return _read(kind, within, options)
        if (parts := json_as_parts(bare)) and _trial(kind, parts, {}):
            return _read(kind, parts, options)
        puzzle = from_json(kind, kind.name, text)
        for name in SIZES:
            if isinstance(size := getattr(puzzle, name, None), int):
                check_size(kind, name, size)
        return puzzle
    if "\n" not in bare and (":" in bare or "#" in bare or "?" in bare):
        from puzzlekit.formats.addresses import GameId, Link, is_game_id, is_link

        if is_link(bare):
            link = Link.parse(bare)
            if link.kind not in (*kind.puzzlink, kind.name):
                raise OtherKind(link.kind, kind.name)
            return kind.from_puzzlink(link)
        if is_game_id(bare):
            game = GameId.parse(bare)
            if game.kind not in (None, kind.tatham, kind.name):
                raise OtherKind(str(game.kind), kind.name, tatham=True)
            return kind.from_tatham(game)
    if len(text) > (most := limits.TEXT_PER_CELL * max(kind.largest, 100) ** 2):
        raise InputError(f"the text is past the size limit: for {kind.name} it is at most {most:,} characters")
    taken = _taken(options, parameters(kind.read)) if options else {}
    try:
        with Reading():
            return kind.read(text, **taken)
    except InputError as error:
        if len(text) > limits.TEXT_PER_CELL * 100**2:  # nobody pastes so much, and its refusal must be quick
            raise
        with Reading():
            return _read_again(kind, text, taken, {*taken, *options}, error)


def _read_again(kind: type[P], text: str, options: dict[str, Any], flags: set[str], error: InputError) -> P:
    """Read a refused text without what was put round its rows, or else say what may have misled the reader."""
    from puzzlekit.cleaning.lines import has_word, skip_title, stated_size
    from puzzlekit.formats.pasted import undressed

    text = plain_text(text)
    if re.fullmatch(r"\s*https?://\S*\s*", text):
        fix = "only links of puzz.link and of Simon Tatham's puzzles are decoded; paste the board itself"
        raise InputError(f"{fix} (read as text: {error.reason})")
    if (bare := undressed(text)) != text:
        return kind.read(bare, **options)
    lines = dict(enumerate(text.split("\n"), 1))
    filled = [number for number, line in lines.items() if line.strip()]
    if len(filled) < 2:
        raise error
    at = error.line or filled[0]
    line, without = lines.get(at, "").strip(), "\n".join((lines | {at: ""}).values())

    # Only the puzzle knows its size, which is not that of its text if that has margins or lines of signs.
    size = set(stated_size(line)) if all(has_word(lines[number]) for number in filled if number < at) else set()
    puzzle = _trial(kind, without, options) if size - {1} else None
    if puzzle and size == {getattr(puzzle, side) for side in SIZES if hasattr(puzzle, side)}:
        return kind.read(without, **options)

    # A number that follows the puzzle's own name is no row.
    if re.fullmatch(rf"(?i){re.escape(kind.name.replace('-', ''))}[0-9]+", re.sub("[- ]", "", line)):
        skip_title(line)
        return kind.read(without, **options)

    # `Bridges 12` starts as a setting does. It is a title if a flag overrules it, or if no such setting is possible.
    titled = _TITLED.fullmatch(line)
    if titled and (name := titled[1].lower()) not in SIZES and (option := options_of(kind).get(name)):
        as_setting = "\n".join((lines | {at: f"{name}:{titled[2]}"}).values())
        if name in flags or not (option.type is bool or _trial(kind, as_setting, options)):
            skip_title(line)
            return kind.read(without, **options)
        if option.type is bool:
            error = InputError(f"{quoted(titled[1])} names a variant; write {name}: yes", at)
    elif at != filled[0]:
        line, without = lines[filled[0]].strip(), "\n".join((lines | {filled[0]: ""}).values())
    if has_word(line) and not line[0].islower() and _trial(kind, without, options):
        raise InputError(f"{error.reason}; if {quoted(line)} is a title, start it with #", error.line)
    raise error


def _trial(kind: type[P], text: str, options: dict[str, Any]) -> P | None:
    """The puzzle, or None if the text is refused. A trial leaves no note."""
    with suppress(InputError), Skipped():
        return kind.read(text, **options)
    return None


def _adjusted(puzzle: P, options: dict[str, Any]) -> P:
    """Apply what options are left: fields are set, and anything else must already be so."""
    kind = type(puzzle)
    changes = _taken(options, field_options(kind).keys() - SIZES.keys())
    for name, value in options.items():
        sides = ["rows", "cols"] if name == "n" and not hasattr(puzzle, "n") else [name]
        for actual in (getattr(puzzle, side, None) for side in sides):
            if actual != value:
                has = f"has {name} = {actual}, not {value}" if isinstance(actual, int) else f"settles {name} itself"
                raise InputError(f"the puzzle that was given {has}; leave that option out")
    return dataclasses.replace(puzzle, **changes) if changes else puzzle  # type: ignore[type-var]


def _taken(options: dict[str, Any], names: Any) -> dict[str, Any]:
    return {name: options.pop(name) for name in list(options) if name in names}
