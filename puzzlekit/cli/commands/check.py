"""The `check` command."""

from functools import partial
from typing import Any

import click

from puzzlekit.cli import arguments, exits, summaries
from puzzlekit.cli.driver import Shortcut, drive
from puzzlekit.cli.output import Output
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.attempt import parse_backend
from puzzlekit.tasks.results import Result
from puzzlekit.tasks.solving import check
from puzzlekit.tasks.viewing import scene_of, scenes_of, verdict_scene

FINDINGS = {
    "unique": "Unique: there is exactly one solution.",
    "multiple": "Not unique: there are at least two solutions.",
    "unsolvable": "No solution.",
    "unknown": "Undecided: time ran out.",
    "correct": "Correct: every rule holds.",
    "incomplete": "Incomplete, but no rule is broken so far.",
    "wrong": "Wrong. These rules are broken:",
}
LISTED_RULES = 30


@click.command("check", cls=arguments.PuzzleCommand, short_help="Prove a puzzle unique, or judge an answer.")
@arguments.puzzle()
@arguments.source
@arguments.answer
@arguments.output("svg png html json jsonl txt")
@arguments.backend
@arguments.timeout
@arguments.spreading
@arguments.as_json
def command(backend: str, timeout: float | None, answer: str | None, **rest: Any) -> int:
    """Say whether PUZZLE has no solution, one or several, or with --answer whether that answer keeps the rules.

    INPUT is as for `run`. The status is 0 only for a unique puzzle or a correct answer.

    \b
    Examples:
      puzzlekit check sudoku "..../.1../1.43/.31."
      puzzlekit check nonogram 2x2:1/1/1/1 --answer 10/01
    """
    parse_backend(backend)
    if answer is not None:
        return drive(partial(_judge, backend, timeout, answer), **rest)
    return drive(partial(_unique, backend, timeout), shortcut=Shortcut("check", backend, timeout), **rest)


def _unique(backend: str, timeout: float | None, puzzle: Puzzle, out: Output, ready: Result | None = None) -> int:
    result = ready or check(puzzle, backend, timeout)
    out.outcome = result.status
    if out.as_json:
        out.record(result.to_json())
    else:
        if result.status == "multiple" or result.certificate is not None:
            out.show(*scenes_of(result))
        out.say(summaries.credited(FINDINGS[result.status], result, out.many))
    out.picture(lambda: scene_of(puzzle), lambda: scenes_of(result))
    return summaries.status(result)


def _judge(backend: str, timeout: float | None, answer: str, puzzle: Puzzle, out: Output) -> int:
    verdict = check(puzzle, backend, timeout, answer=answer)
    out.outcome = verdict.status
    if out.as_json:
        out.record(verdict.to_json())
    else:
        out.show(verdict_scene(verdict))
        out.say(FINDINGS[verdict.status])
        for sentence in verdict.broken[:LISTED_RULES]:
            out.say(f"  - {sentence}")
        if more := verdict.broken[LISTED_RULES:]:
            out.say(f"  and {len(more):,} more, which --json lists")
    out.picture(lambda: verdict_scene(verdict))
    return {"correct": exits.YES, "unknown": exits.UNDECIDED}.get(verdict.status, exits.NO)
