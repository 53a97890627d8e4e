"""The `explain` command, and how it and `hint` report."""

from collections import deque
from functools import partial
from typing import Any

import click

from puzzlekit import limits
from puzzlekit.cli import arguments, exits
from puzzlekit.cli.driver import drive
from puzzlekit.cli.output import Output
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.steps import Explanation
from puzzlekit.tasks.explaining import explain, pictures
from puzzlekit.tasks.viewing import scene_of

DRAWN_STEPS = 12
"""With no more steps than this, the text opens with a picture of the last."""


@click.command("explain", cls=arguments.PuzzleCommand, short_help="Give every step, or why there is no solution.")
@arguments.puzzle()
@arguments.source
@arguments.answer
@arguments.output("html json jsonl txt")
@arguments.timeout
@arguments.as_json
def command(timeout: float | None, answer: str | None, **rest: Any) -> int:
    """Solve PUZZLE step by step, or name the clues and rules that leave it no solution.

    INPUT is as for `run`. An HTML file has a picture for each step.

    \b
    Examples:
      puzzlekit explain sudoku -o steps.html
      puzzlekit explain lights-out --n 5
    """
    return drive(partial(_reply, timeout, answer), **rest)


def _reply(timeout: float | None, answer: str | None, puzzle: Puzzle, out: Output) -> int:
    return report(puzzle, answer, explain(puzzle, answer, timeout), out)


def report(puzzle: Puzzle, answer: str | None, told: Explanation, out: Output) -> int:
    if out.as_json:
        out.record(told.to_json())
    else:
        _say(puzzle, answer, told, out)
    if out.pictures and out.pictures.suffix.lower() == ".html":
        if len(out.steps) + len(told.steps) > limits.PICTURED_STEPS:
            raise InputError(f"a page has at most {limits.PICTURED_STEPS:,} steps; write .txt or .json instead")
        out.steps += list(pictures(puzzle, answer, told)) or [(told.summary, scene_of(puzzle))]
        out.closing += [told.summary] * bool(told.steps or told.mistakes) + list(told.method)
    elif out.pictures:
        out.picture(lambda: scene_of(puzzle), lambda: [scene for _, scene in pictures(puzzle, answer, told)][-1:])
    if told.status == "unknown":
        return exits.UNDECIDED
    return exits.NO if told.status == "unsolvable" or told.mistakes else exits.YES


def _say(puzzle: Puzzle, answer: str | None, told: Explanation, out: Output) -> None:
    if len(told.steps) + len(told.mistakes) <= DRAWN_STEPS:
        for _, scene in deque(pictures(puzzle, answer, told), maxlen=1):
            out.show(scene)
    for mistake in told.mistakes:
        out.say(mistake.sentence)
    for number, step in enumerate(told.steps, 1):
        out.say(f"{number}. {step.sentence}" if told.steps[1:] else step.sentence)
    if told.summary:
        out.say(told.summary)
    for line in told.conflict:
        out.say(f"  - {line}")
    for line in ("", *told.method) if told.method else ():
        out.say(line)
