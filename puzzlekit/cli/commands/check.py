"""The `check` command."""

from functools import cache, partial

import click

from puzzlekit.cli import exits, flags, summaries
from puzzlekit.cli.driver import FastPath, drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.puzzle.base import Puzzle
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
EXAMPLES = [
    'puzzlekit check sudoku "123./3412/2143/4321"',
    "puzzlekit check nonogram 2x2:1/1/1/1 --answer 10/01",
]


@click.command("check", cls=PuzzleCommand, examples=EXAMPLES, short_help="Prove a puzzle unique, or judge an answer.")
@flags.answer
@flags.backend()
@flags.per_puzzle("svg", "png", "html")
def command(request: Request, answer: str | None, backend: str) -> int:
    """Say whether PUZZLE has no solution, one or several, or with --answer whether that answer keeps the rules.

    INPUT is as for `run`. The exit status is 0 only for a unique puzzle or a correct answer.
    """
    if answer is not None:
        return drive(request, partial(_judge, backend, answer))
    return drive(request, partial(_unique, backend), FastPath("check", backend))


def _unique(backend: str, puzzle: Puzzle, out: Output, ready: Result | None = None) -> int:
    result = check(puzzle, backend, out.time_limit.remaining) if ready is None else ready
    out.outcome, shown = result.status, []
    if out.as_json:
        out.record(result.to_json())
    else:
        if result.status == "multiple" or result.certificate is not None:
            shown = list(out.show(partial(scenes_of, result)))
        out.say(summaries.credited(FINDINGS[result.status], result, out.many))
    out.picture(lambda: scene_of(puzzle), lambda: shown or scenes_of(result))
    return summaries.status(result)


def _judge(backend: str, answer: str, puzzle: Puzzle, out: Output) -> int:
    verdict = check(puzzle, backend, out.time_limit.remaining, answer=answer)
    out.outcome, scene = verdict.status, cache(partial(verdict_scene, verdict))
    if out.as_json:
        out.record(verdict.to_json())
    else:
        out.show(lambda: [scene()])
        out.say(FINDINGS[verdict.status])
        for sentence in verdict.broken[:LISTED_RULES]:
            out.say(f"  - {sentence}")
        if more := verdict.broken[LISTED_RULES:]:
            out.say(f"  and {len(more):,} more, which --json lists")
    out.picture(scene)
    return {"correct": exits.YES, "unknown": exits.UNDECIDED}.get(verdict.status, exits.NO)
