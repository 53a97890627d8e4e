"""The `convert` command."""

from functools import partial
from typing import Any, get_args

import click

from puzzlekit.cli import arguments, exits
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.making import Format
from puzzlekit.tasks.loading import convert
from puzzlekit.tasks.viewing import scene_of


@click.command("convert", cls=arguments.PuzzleCommand, short_help="Write a puzzle in another format.")
@arguments.puzzle()
@arguments.source
@click.option("--to", type=click.Choice(get_args(Format), case_sensitive=False), help="The format; by default, text.")
@arguments.output("txt json jsonl svg png html")
@arguments.spreading
@arguments.as_json
def command(to: Format | None, **rest: Any) -> int:
    """Write PUZZLE as the text that a person types, JSON, a game ID of Simon Tatham's or a puzz.link link.

    INPUT is as for `run`, in any of these formats. With a picture for -o, it is drawn without being solved.

    \b
    Examples:
      puzzlekit convert kenken
      puzzlekit convert slitherlink 3x3t0:3a3c2b --to puzzlink
    """
    stored = rest["output"] is not None and rest["output"].suffix.lower().startswith(".json")
    return drive(partial(_reply, to or ("json" if stored else "text"), rest["as_json"]), **rest)


def _reply(to: Format, wrapped: bool, puzzle: Puzzle, out: Output) -> int:
    text, out.outcome = convert(puzzle, to), "converted"
    if wrapped or (out.as_json and to != "json"):
        out.record({"puzzle": puzzle.name, "status": "converted", "format": to, "text": text})
    else:
        out.puzzle_text(text)
    out.picture(lambda: scene_of(puzzle))
    return exits.YES
