"""The `generate` command."""

import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from functools import partial

import click

from puzzlekit import limits
from puzzlekit.cli import exits, flags
from puzzlekit.cli.batches.checkpoint import checkpointing
from puzzlekit.cli.batches.pack_checkpoint import logged_and_new
from puzzlekit.cli.driver import note_unused
from puzzlekit.cli.files import check_room, ending, is_text_file, replacing
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.request import PuzzleCommand, Request
from puzzlekit.cli.sources import is_among
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.errors import InputError
from puzzlekit.generating.controls import NAMES, Controls
from puzzlekit.generating.pictures import as_text, shaded_cells
from puzzlekit.generating.proposals import generating_options
from puzzlekit.generating.symmetry import SYMMETRIES
from puzzlekit.numerals import json_count, spoken_seconds
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.tasks import packs
from puzzlekit.tasks.generating import LEVELS, Generated, OutOfAttempts, settled_seed
from puzzlekit.tasks.viewing import scene_of

EXAMPLES = [
    "puzzlekit generate sudoku --difficulty easy",
    "puzzlekit generate sudoku --technique x-wing --clues 24-28 --symmetry mirror",
    "puzzlekit generate kenken --n 4 --seed 7 --count 6 -o sheets.html",
]


class _GenerateCommand(PuzzleCommand):
    later_flags = tuple(f"--{name}" for name in NAMES)

    def options_for(self, kind: type[Puzzle]) -> Mapping[str, Option]:
        return generating_options(kind)


def _one_level(_ctx: click.Context, _param: click.Parameter, levels: tuple[str, ...]) -> str | None:
    if len(set(levels)) > 1:
        raise InputError("a pack has one level; `puzzlekit publish` makes a worksheet of several")
    return levels[0] if levels else None


@click.command("generate", cls=_GenerateCommand, examples=EXAMPLES, short_help="Make new puzzles at a chosen level.")
@flags.puzzle()
@click.option(
    "--difficulty",
    type=flags.one_of(*LEVELS),
    multiple=True,
    callback=_one_level,
    help="The level. By default, medium if it can be, or else any.",
)
@click.option("--technique", metavar="NAME", help="The hardest step that it needs, such as naked-pair or x-wing.")
@click.option("--clues", metavar="N[-M]", help="The number of clues, or a range such as 24-28.")
@click.option("--symmetry", metavar="NAME", help=f"How the clues are laid out: {', '.join(SYMMETRIES)}.")
@click.option(
    "--picture",
    type=click.Path(readable=False),
    metavar="FILE",
    help="For a kind whose answer is a picture: an image, or text of # and . to use as that.",
)
@click.option("--seed", type=flags.Whole(0), metavar="S", help="The same seed makes the same puzzles.")
@click.option("--count", type=flags.Whole(1, sys.maxsize), default=1, metavar="K", help="Make K puzzles.")
@flags.timeout()
@flags.as_json()
@flags.output("svg", "png", "html")
@flags.batches
def command(request: Request, difficulty: Difficulty | None, seed: int | None, count: int, **given: str | None) -> int:
    """Make new puzzles of the kind PUZZLE, as text that the other commands read.

    Each has a seed of its own, which makes it again. An .html file is printable sheets, with the answers on pages of
    their own.
    """
    kind, path = request.kind, request.output
    if count > 1:
        check_room(path, f"the count is {count:,}")
    else:
        note_unused(request, shared=request.cluster is not None)
    if ending(path) == "html" and count > limits.PRINTED_PUZZLES:
        raise InputError(f"that is past the limit: sheets hold at most {limits.PRINTED_PUZZLES:,} puzzles")
    arguments = {"difficulty": difficulty, "timeout": request.timeout, **request.options, **given}
    picture = ""
    if named := Controls.split(kind, given)[0].picture:
        if path and is_among(path, [named]):
            raise InputError(f"cannot write {path}: it is the picture; choose another name")
        # It is read once and here, since a worker may be on another machine and the file may change before a resume.
        arguments["picture"] = picture = as_text(shaded_cells(kind, named, request.options))
    pack = packs.Pack(kind, count, settled_seed(seed), arguments, request.jobs, request.cluster)
    with ExitStack() as stack:
        log = file = None
        if path and count > 1:
            checkpoint = stack.enter_context(checkpointing(path, bool(request.resume), picture, publish=False))
            log = partial(logged_and_new, checkpoint, kind)
            file = stack.enter_context(replacing(path, "w", "pack")) if is_text_file(path) else None
        out, began = stack.enter_context(writing(request, file)), time.monotonic()
        status = _write_all(stack.enter_context(closing(pack.outcomes(log))), kind, count, request.timeout, out)
        out.time_limit = TimeLimit.unused(request.timeout, count, began)
        return status


def _write_all(
    made: Iterable[tuple[packs.Made, bool]], kind: type[Puzzle], count: int, timeout: float | None, out: Output
) -> int:
    written = failed = repeats = 0
    began = time.monotonic()
    for each, repeat in made:
        if isinstance(each, Generated):
            written, repeats = written + 1, repeats + repeat
            out.time_limit = TimeLimit(timeout)
            _write(each, written if count > 1 else None, out)
        else:
            failed += 1
            if out.as_json:
                seed = json_count(each.seed)
                out.record({"puzzle": kind.name, "status": "unknown", "error": str(each.error), "seed": seed})
            if not written and (failed == count or isinstance(each.error, OutOfAttempts)):
                raise each.error  # which leaves any older file of that name as it was
            out.note(f"puzzlekit: seed {each.seed}: {each.error}")
        out.advance(f"{written:,} of {count:,} puzzles", written / count)
    if repeats:
        out.note(f"{repeats:,} of the {written:,} puzzles are repeats, since this size and level have so few.")
    if count > 1:
        out.note(f"Made {written:,} of {count:,} puzzles in {spoken_seconds(time.monotonic() - began)}.")
    return exits.UNDECIDED if failed else exits.YES


def _changes_in_words(changed: int) -> str:
    if not changed:
        return "No cell of the picture had to change."
    return (
        f"Changed {changed} cell{'s' * (changed > 1)} of the picture, so that the puzzle can be solved in only one way."
    )


def _write(made: Generated, number: int | None, out: Output) -> None:
    if out.as_json:
        out.record(made.to_json())
    else:
        title = f"# Puzzle {number}: " if number else "# "
        out.write(f"{chr(10) * bool(number and number > 1)}{title}{made.difficulty}, seed {made.seed}\n{made.text}\n")
    out.flush()
    if made.changed is not None and not out.as_json:
        out.note(_changes_in_words(made.changed))
    answers = [made.solution] * out.paged
    about = f"{made.difficulty} · seed {made.seed}"
    out.picture(lambda: scene_of(made.puzzle), lambda: [scene_of(made.puzzle, each) for each in answers], about)
