"""The `hint` command."""

from functools import partial

import click

from puzzlekit.cli import flags
from puzzlekit.cli.commands.explain import report
from puzzlekit.cli.driver import drive
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.tasks.explaining import hint

EXAMPLES = [
    'puzzlekit hint sudoku "123./3412/2143/4321"',
    "puzzlekit hint lights-out --n 3 --answer 100/000/000",
]


@click.command("hint", cls=PuzzleCommand, examples=EXAMPLES, short_help="Give the easiest next step.")
@flags.answer
@flags.per_puzzle("svg", "png", "html")
def command(request: Request, answer: str | None) -> int:
    """Give the easiest next step in PUZZLE, from the start or from --answer. A mistake is pointed out first.

    INPUT is as for `run`. The exit status is 1 for a mistake or a puzzle with no solution.
    """
    return drive(request, partial(report, hint, answer))
