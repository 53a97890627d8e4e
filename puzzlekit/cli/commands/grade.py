"""The `grade` command."""

import click

from puzzlekit.cli import exits, flags
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.grading import grade

EXAMPLES = [
    'puzzlekit grade sudoku "123./3412/2143/4321"',
    "puzzlekit generate sudoku --n 4 --count 3 | puzzlekit grade sudoku - --json",
]


@click.command("grade", cls=PuzzleCommand, examples=EXAMPLES, short_help="Say how hard a puzzle is.")
@flags.per_puzzle()
def command(request: Request) -> int:
    """Call PUZZLE easy, medium or hard, and score it by the hardest technique that it needs.

    INPUT is as for `run`.
    """
    return drive(request, _reply)


def _reply(puzzle: Puzzle, out: Output) -> int:
    graded = grade(puzzle, out.time_limit.remaining)
    out.outcome = graded.difficulty or graded.status
    if out.as_json:
        out.record(graded.to_json())
    elif graded.difficulty:
        out.say(f"{graded.difficulty.capitalize()}, with a score of {graded.score:g}. {graded.summary}".rstrip())
    else:
        out.say(graded.summary)
    return {"solved": exits.YES, "unsolvable": exits.NO, "unknown": exits.UNDECIDED}[graded.status]
