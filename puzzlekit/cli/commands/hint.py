"""The `hint` command."""

from functools import partial
from typing import Any

import click

from puzzlekit.cli import arguments
from puzzlekit.cli.commands.explain import report
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.explaining import hint


@click.command("hint", cls=arguments.PuzzleCommand, short_help="Give the easiest next step.")
@arguments.puzzle()
@arguments.source
@arguments.answer
@arguments.output("svg png html json jsonl txt")
@arguments.timeout
@arguments.as_json
def command(timeout: float | None, answer: str | None, **rest: Any) -> int:
    """Give the easiest next step in PUZZLE, from the start or from --answer. A mistake is pointed out first.

    INPUT is as for `run`. The status is 1 for a mistake or a puzzle with no solution.

    \b
    Examples:
      puzzlekit hint sudoku "123./3412/2143/4321"
      puzzlekit hint lights-out --n 3 --answer 100/000/000
    """
    return drive(partial(_reply, timeout, answer), **rest)


def _reply(timeout: float | None, answer: str | None, puzzle: Puzzle, out: Output) -> int:
    return report(puzzle, answer, hint(puzzle, answer, timeout), out)
