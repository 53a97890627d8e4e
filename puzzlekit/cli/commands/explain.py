"""The `explain` command, and how it and `hint` report."""

from collections.abc import Callable
from functools import cache, partial

import click

from puzzlekit import limits
from puzzlekit.cli import exits, flags
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.steps import Explanation
from puzzlekit.render.booklet import Booklet
from puzzlekit.tasks.explaining import explain
from puzzlekit.tasks.step_pictures import last_picture, needs_its_picture, picture_of, pictures_of
from puzzlekit.tasks.viewing import scene_of

DRAWN_STEPS = 12
"""With no more steps than this, the text opens with a picture of the last."""
EXAMPLES = [
    "puzzlekit explain lights-out --n 5",
    "puzzlekit explain futoshiki -o steps.html",
]


@click.command(
    "explain", cls=PuzzleCommand, examples=EXAMPLES, short_help="Give every step, or why there is no solution."
)
@flags.answer
@flags.per_puzzle("html")
def command(request: Request, answer: str | None) -> int:
    """Solve PUZZLE step by step, or name the clues and rules that leave it no solution.

    INPUT is as for `run`. An .html file has a picture for each step.
    """
    return drive(request, partial(report, explain, answer))


def report(task: Callable[..., Explanation], answer: str | None, puzzle: Puzzle, out: Output) -> int:
    told = task(puzzle, answer, out.time_limit.remaining)
    out.outcome = "explained" if told.status == "solved" else told.status
    if out.paged and len(told.steps) > limits.PICTURED_STEPS:
        raise InputError(f"a page has at most {limits.PICTURED_STEPS:,} steps; write .txt or .json instead")
    last = cache(partial(last_picture, told))
    if out.as_json:
        out.record(told.to_json())
    else:
        is_short = len(told.steps) + len(told.mistakes) <= DRAWN_STEPS
        if is_short:
            out.show(last)
        _say(told, out, drawn=len(told.steps) * is_short)
    if out.paged:
        steps = out.time_limit.draw(lambda: list(pictures_of(told)) or [(told.summary, scene_of(puzzle))], out.pictures)
        closing = [told.summary] * bool(told.steps or told.mistakes) + list(told.method)
        out.offer(partial(Booklet.add_steps, steps=steps, closing=closing))
    else:
        out.picture(lambda: scene_of(puzzle), last)
    if told.status == "unknown":
        return exits.UNDECIDED
    return exits.NO if told.status == "unsolvable" or told.mistakes else exits.YES


def _say(told: Explanation, out: Output, drawn: int) -> None:
    """A step that points at its picture comes with it, unless its number is the one that is `drawn` already."""
    for mistake in told.mistakes:
        out.say(mistake.sentence)
    for number, step in enumerate(told.steps, 1):
        if number != drawn and needs_its_picture(step):
            out.show(partial(picture_of, told, number - 1))
        out.say(f"{number}. {step._titled}" if told.steps[1:] else step._titled)
    if told.summary:
        out.say(told.summary)
    for line in told.conflict:
        out.say(f"  - {line}")
    for line in ("", *told.method) if told.method else ():
        out.say(line)
