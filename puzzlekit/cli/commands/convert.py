"""The `convert` command."""

from functools import partial
from typing import Any, get_args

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


class _Formats(click.Choice[str]):
    """The formats that any puzzle may have, and the `exports` of the one that is named. Each puzzle checks it again."""

    def _for(self, ctx: click.Context | None) -> click.Choice[str]:
        kind = ctx and ctx.meta.get("kind")
        return flags.one_of(*self.choices, *(kind.exports if kind else ()))

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        is_mixed = ctx and ctx.meta.get("left out") and not ctx.meta.get("kind")
        return str(value).lower() if is_mixed else self._for(ctx).convert(value, param, ctx)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return self._for(ctx).get_metavar(param, ctx)


@click.command("convert", cls=PuzzleCommand, examples=EXAMPLES, short_help="Write a puzzle in another format.")
@flags.puzzle()
@flags.source
@click.option("--to", type=_Formats(get_args(Format)), help="The format. By default, text, or json in a JSON file.")
@flags.as_json()
@flags.output("svg", "png", "html")
@flags.batches
def command(request: Request, to: str | None) -> int:
    """Write PUZZLE as the text that a person types, JSON, a game ID of Simon Tatham's or a puzz.link link.

    A puzzle may have further formats, which `convert PUZZLE --help` lists. INPUT is as for `run`, in any of
    these formats. A picture that -o names shows the puzzle unsolved.
    """
    stored = ending(request.output).startswith("json")
    return drive(request, partial(_reply, to or ("json" if stored else "text"), request.as_json))


def _reply(to: str, wrapped: bool, puzzle: Puzzle, out: Output) -> int:
    text, out.outcome = convert(puzzle, to), "converted"
    if wrapped or (out.as_json and to != "json"):
        out.record({"puzzle": puzzle.name, "status": "converted", "format": to, "text": text})
    else:
        out.puzzle_text(text)
    out.picture(lambda: scene_of(puzzle))
    return exits.YES
