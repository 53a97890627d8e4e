"""The `convert` command."""

from functools import partial
from typing import get_args

import click

from puzzlekit.cli import exits, flags
from puzzlekit.cli.driver import drive
from puzzlekit.cli.files import ending
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.making import Format
from puzzlekit.tasks.loading import convert
from puzzlekit.tasks.viewing import scene_of

EXAMPLES = [
    "puzzlekit convert kenken",
    "puzzlekit convert slitherlink 3x3t0:3a3c2b --to puzzlink",
    "puzzlekit convert kakuro -o blank.svg",
]


@click.command("convert", cls=PuzzleCommand, examples=EXAMPLES, short_help="Write a puzzle in another format.")
@flags.puzzle()
@flags.source
@click.option(
    "--to", type=flags.one_of(*get_args(Format)), help="The format. By default, text, or json in a JSON file."
)
@flags.as_json()
@flags.output("svg", "png", "html")
@flags.batches
def command(request: Request, to: Format | None) -> int:
    """Write PUZZLE as the text that a person types, JSON, a game ID of Simon Tatham's or a puzz.link link.

    INPUT is as for `run`, in any of these formats. A picture that -o names shows the puzzle unsolved.
    """
    stored = ending(request.output).startswith("json")
    return drive(request, partial(_reply, to or ("json" if stored else "text"), request.as_json))


def _reply(to: Format, wrapped: bool, puzzle: Puzzle, out: Output) -> int:
    text, out.outcome = convert(puzzle, to), "converted"
    if wrapped or (out.as_json and to != "json"):
        out.record({"puzzle": puzzle.name, "status": "converted", "format": to, "text": text})
    else:
        out.puzzle_text(text)
    out.picture(lambda: scene_of(puzzle))
    return exits.YES
