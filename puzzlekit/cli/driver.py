"""Answer each puzzle of an input in turn. A bad record is reported with its line, and the rest go on."""

from collections.abc import Callable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from puzzlekit import registry
from puzzlekit.cli import exits
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.sources import Item, items
from puzzlekit.errors import InputError, Undecided, Unsupported
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import checked, options_of
from puzzlekit.tasks.loading import load

Reply: TypeAlias = Callable[[Puzzle, Output], int]
"""Writes the result for one puzzle and returns its exit status."""


def drive(
    reply: Reply, kind: str, source: str | None, options: Mapping[str, Any], as_json: bool, output: Path | None = None
) -> int:
    """Return the highest status."""
    cls = registry.puzzle_class(kind)
    checked(cls, options, options_of(cls))
    rest = items(cls, source)
    first = list(islice(rest, 2))
    if output and output.suffix.lower() in (".svg", ".png") and len(first) > 1:
        raise InputError(f"{output.name} holds one picture, but the input has several puzzles; write .html instead")
    with writing(output, as_json, cls.name) as out:
        out.rules = " ".join((cls.__doc__ or "").split("\n\n")[0].split())
        if len(first) == 1:
            return reply(read(cls, first[0], options), out)
        return max(_one_of_many(reply, cls, item, options, out) for item in chain(first, rest))


def read(cls: type[Puzzle], item: Item, options: Mapping[str, Any]) -> Puzzle:
    try:
        return load(cls, item.text, **options)
    except InputError as error:
        raise item.unreadable(error, cls) from None


def _one_of_many(reply: Reply, cls: type[Puzzle], item: Item, options: Mapping[str, Any], out: Output) -> int:
    try:
        puzzle = load(cls, item.text, **options)
        out.heading(f"{item.file or 'input'}, line {item.line}")
        return reply(puzzle, out)
    except (InputError, Unsupported, Undecided) as error:
        fault = error if isinstance(error, InputError) else InputError(str(error))
        if out.as_json:
            where = {"line": item.line_of(fault), "file": item.file}
            out.record({"puzzle": cls.name, "status": "error", "error": fault.reason, **where})
        else:
            out.note(f"puzzlekit: {item._replace(file=item.file or 'input').unreadable(fault, cls)}")
        return exits.UNDECIDED if isinstance(error, Undecided) else exits.BAD_INPUT
