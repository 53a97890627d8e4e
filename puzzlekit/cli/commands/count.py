"""The `count` command."""

from collections.abc import Callable
from functools import partial

import click

from puzzlekit.cli import flags, summaries
from puzzlekit.cli.driver import FastPath, drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.numerals import digits
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.results import Result
from puzzlekit.tasks.solving import count

EXAMPLES = [
    "puzzlekit count queens --n 8",
    "puzzlekit count lights-out --n 79",
]


@click.command("count", cls=PuzzleCommand, examples=EXAMPLES, short_help="Count a puzzle's solutions exactly.")
@flags.backend()
@flags.stats
@flags.per_puzzle()
def command(request: Request, backend: str, stats: bool = False) -> int:
    """Count the solutions of PUZZLE exactly.

    INPUT is as for `run`. With --jobs or --cluster, the count of a single hard puzzle is shared out too.
    """
    reply = partial(_reply, stats, partial(count, backend=backend))
    parallel = partial(count, backend=backend, jobs=request.jobs, cluster=request.cluster)
    return drive(request, reply, None if stats else FastPath("count", backend), partial(_reply, stats, parallel))


def _reply(
    stats: bool, counter: Callable[..., Result], puzzle: Puzzle, out: Output, ready: Result | None = None
) -> int:
    result = counter(puzzle, timeout=out.time_limit.remaining) if ready is None else ready
    out.outcome = "counted" if result.status == "solved" else result.status
    if out.as_json:
        out.record(result.to_json())
    elif result.count is None:
        out.say(summaries.credited(f"Undecided: time ran out, with {result.at_least:,} found so far.", result, stats))
    else:
        words = summaries.solutions(result.count).capitalize()
        exactly = f", exactly {digits(result.count)}" if result.count >= 10**21 else ""
        out.say(summaries.credited(f"{words}{exactly}.", result, stats))
    return summaries.status(result)
