"""The `check` command."""

from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

import click

from puzzlekit.cli import exits, flags, summaries
from puzzlekit.cli.driver import FastPath, drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.results import Result
from puzzlekit.tasks.solving import check
from puzzlekit.tasks.viewing import scene_of, scenes_of, verdict_scene

if TYPE_CHECKING:
    from puzzlekit.tasks.needless import Needless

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
    'puzzlekit check sudoku "1.3./3..2/.14./4..1" --needless',
]


@click.command("check", cls=PuzzleCommand, examples=EXAMPLES, short_help="Prove a puzzle unique, or judge an answer.")
@flags.answer
@click.option("--needless", is_flag=True, help="Also list the clues that a unique puzzle could do without.")
@flags.backend()
@flags.stats
@flags.per_puzzle("svg", "png", "html")
def command(request: Request, answer: str | None, backend: str, needless: bool = False, stats: bool = False) -> int:
    """Say whether PUZZLE has no solution, one or several, or with --answer whether that answer keeps the rules.

    INPUT is as for `run`. The exit status is 0 only for a unique puzzle or a correct answer.
    """
    if needless and answer is not None:
        raise InputError("give only one of --answer and --needless")
    if needless:
        return drive(request, partial(_needless, backend, stats))
    if answer is not None:
        return drive(request, partial(_judge, backend, answer))
    return drive(request, partial(_unique, backend, stats), None if stats else FastPath("check", backend))


def _unique(backend: str, stats: bool, puzzle: Puzzle, out: Output, ready: Result | None = None) -> int:
    result = check(puzzle, backend, out.time_limit.remaining) if ready is None else ready
    out.outcome, shown = result.status, []
    if out.as_json:
        out.record(result.to_json())
    else:
        if result.status == "multiple" or result.certificate is not None:
            shown = list(out.show(partial(scenes_of, result)))
        out.say(summaries.credited(FINDINGS[result.status], result, stats))
    out.picture(lambda: scene_of(puzzle), lambda: shown or scenes_of(result))
    return summaries.status(result)


def _needless(backend: str, stats: bool, puzzle: Puzzle, out: Output) -> int:
    from puzzlekit.tasks.needless import needless

    found = needless(puzzle, backend, out.time_limit.remaining)
    if out.as_json:
        out.outcome = found.result.status
        out.record(found.to_json())
        out.picture(lambda: scene_of(puzzle), lambda: scenes_of(found.result))
    elif _unique(backend, stats, puzzle, out, found.result) == exits.YES:
        for line in _needless_lines(found):
            out.say(line)
    elif found.result.status == "multiple":
        out.say("Only a unique puzzle has needless clues; `puzzlekit candidates` shows where this one needs more.")
    return summaries.status(found.result) if found.complete else exits.UNDECIDED


def _needless_lines(found: "Needless") -> Iterator[str]:
    if found.clues:
        yield f"Needless clues: {len(found.clues):,} of {found.tried:,}. Any one of them can go."
        are_apart = not all(clue.together for clue in found.clues)
        yield from (f"  {'*' if clue.together and are_apart else '-'} {clue.text}" for clue in found.clues)
        if found.clues[1:]:
            yield "Those with a * can all go together." if are_apart else "They can all go together."
    elif found.complete:
        yield "Every clue is needed." if found.tried else "This puzzle has no clues that can be taken out one by one."
    if not found.complete:
        yield f"Time ran out after {found.tried:,} clues were tried."


def _judge(backend: str, answer: str, puzzle: Puzzle, out: Output) -> int:
    verdict = check(puzzle, backend, out.time_limit.remaining, answer=answer)
    out.outcome, scene = verdict.status, cache(partial(verdict_scene, verdict))
    if out.as_json:
        out.record(verdict.to_json())
    else:
        out.show(lambda: [scene()])
        out.say(FINDINGS[verdict.status])
        for sentence in verdict.faults[:LISTED_RULES]:
            out.say(f"  - {sentence}")
        if more := verdict.faults[LISTED_RULES:]:
            out.say(f"  and {len(more):,} more, which --json lists")
    out.picture(scene)
    return {"correct": exits.YES, "unknown": exits.UNDECIDED}.get(verdict.status, exits.NO)
