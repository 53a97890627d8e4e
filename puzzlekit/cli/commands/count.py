"""The `count` command."""

from functools import partial
from typing import TYPE_CHECKING

import click

from puzzlekit.cli import flags, summaries
from puzzlekit.cli.driver import FastPath, drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.numerals import digits
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.results import Result
from puzzlekit.tasks.solving import count

if TYPE_CHECKING:
    from puzzlekit.tasks.parallel.executors import Executor


EXAMPLES = [
    "puzzlekit count queens --n 8",
    "puzzlekit count lights-out --n 79",
]


@click.command("count", cls=PuzzleCommand, examples=EXAMPLES, short_help="Count a puzzle's solutions exactly.")
@flags.backend()
@flags.per_puzzle()
def command(request: Request, backend: str) -> int:
    """Count the solutions of PUZZLE exactly.

    INPUT is as for `run`. With --jobs or --cluster, the count of a single hard puzzle is shared out too.
    """
    how = backend, request.timeout
    return drive(request, partial(_reply, *how), FastPath("count", *how), partial(_split, *how))


def _split(backend: str, timeout: float | None, puzzle: Puzzle, executor: "Executor") -> Result:
    from puzzlekit.tasks.parallel.split_count import count_in_parts

    return count_in_parts(puzzle, backend, timeout, executor)


def _reply(backend: str, timeout: float | None, puzzle: Puzzle, out: Output, ready: Result | None = None) -> int:
    result = count(puzzle, backend, timeout) if ready is None else ready
    out.outcome = "counted" if result.status == "solved" else result.status
    if out.as_json:
        out.record(result.to_json())
    elif result.count is None:
        out.say(
            summaries.credited(f"Undecided: time ran out, with {result.at_least:,} found so far.", result, out.many)
        )
    else:
        words = summaries.solutions(result.count).capitalize()
        exactly = f", exactly {digits(result.count)}" if result.count >= 10**21 else ""
        out.say(summaries.credited(f"{words}{exactly}.", result, out.many))
    return summaries.status(result)
