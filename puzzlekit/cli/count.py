"""The `count` command."""

from functools import partial
from typing import Any

import click

from puzzlekit.cli import arguments, summaries
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.numerals import digits
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.attempt import parse_backend
from puzzlekit.tasks.solving import count


@click.command("count", cls=arguments.PuzzleCommand, short_help="Count a puzzle's solutions exactly.")
@arguments.puzzle()
@arguments.source
@arguments.output("json jsonl txt")
@arguments.backend
@arguments.timeout
@arguments.as_json
def command(backend: str, timeout: float | None, **rest: Any) -> int:
    """Count the solutions of PUZZLE exactly. INPUT is as for `run`.

    \b
    Examples:
      puzzlekit count queens --n 8
      puzzlekit count lights-out --n 79
    """
    parse_backend(backend)
    return drive(partial(_reply, backend, timeout), **rest)


def _reply(backend: str, timeout: float | None, puzzle: Puzzle, out: Output) -> int:
    result = count(puzzle, backend, timeout)
    if out.as_json:
        out.record(result.to_json())
    elif result.count is None:
        out.say(f"Undecided: time ran out, with {result.at_least:,} found so far. {summaries.credit(result)}")
    else:
        words = summaries.solutions(result.count).capitalize()
        exactly = f", exactly {digits(result.count)}" if result.count >= 10**21 else ""
        out.say(f"{words}{exactly}. {summaries.credit(result)}")
    return summaries.status(result)
