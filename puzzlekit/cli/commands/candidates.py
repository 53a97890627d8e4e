"""The `candidates` command."""

from functools import cache, partial

import click

from puzzlekit.cli import exits, flags
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.candidates import candidates

EXAMPLES = [
    "puzzlekit candidates sudoku 1.../..2./..../...3",
    "puzzlekit candidates slitherlink 3../.../..0 -o open.svg",
]


@click.command("candidates", cls=PuzzleCommand, examples=EXAMPLES, short_help="Show what is still open.")
@flags.backend()
@flags.per_puzzle("svg", "png", "html")
def command(request: Request, backend: str) -> int:
    """Show the values that each place of PUZZLE takes in some solution, and so where it needs another clue.

    INPUT is as for `run`. A place that is the same in every solution is filled in. An open one has its values as
    pencil marks or, if it has only two states, is left blank.
    """
    return drive(request, partial(_reply, backend))


def _reply(backend: str, puzzle: Puzzle, out: Output) -> int:
    found = candidates(puzzle, backend, out.time_limit.remaining)
    out.outcome, scene = found.status, cache(found.scene)
    if out.as_json:
        out.record(found.to_json())
    else:
        if found.status == "unique" or found.fixed or found.open:
            out.show(lambda: [scene()])
        out.say(found.summary)
    out.picture(scene)
    return exits.UNDECIDED if not found.complete else exits.NO if found.status == "unsolvable" else exits.YES
