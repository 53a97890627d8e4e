"""The `grade` command."""

from functools import partial
from typing import Any

import click

from puzzlekit.cli import arguments, exits
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.grading import grade


@click.command("grade", cls=arguments.PuzzleCommand, short_help="Say how hard a puzzle is.")
@arguments.puzzle()
@arguments.source
@arguments.output("json jsonl txt")
@arguments.timeout
@arguments.spreading
@arguments.as_json
def command(timeout: float | None, **rest: Any) -> int:
    """Call PUZZLE easy, medium or hard, and score it by the deepest reasoning that it needs.

    INPUT is as for `run`.

    \b
    Examples:
      puzzlekit grade sudoku "123./3412/2143/4321"
      puzzlekit grade sudoku puzzles.txt --json
    """
    return drive(partial(_reply, timeout), **rest)


def _reply(timeout: float | None, puzzle: Puzzle, out: Output) -> int:
    graded = grade(puzzle, timeout)
    out.outcome = graded.difficulty or graded.status
    if out.as_json:
        out.record(graded.to_json())
    elif graded.difficulty:
        out.say(f"{graded.difficulty.capitalize()}, with a score of {graded.score:g}. {graded.summary}".rstrip())
    else:
        out.say(graded.summary)
    return {"solved": exits.YES, "unsolvable": exits.NO, "unknown": exits.UNDECIDED}[graded.status]
