"""The `generate` command."""

import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from puzzlekit import limits, registry
from puzzlekit.cli import arguments, exits
from puzzlekit.cli.batches.drafts import drafting
from puzzlekit.cli.batches.journal import journalled
from puzzlekit.cli.driver import spread
from puzzlekit.cli.output import Output, is_text_file, replacing, writing
from puzzlekit.errors import InputError
from puzzlekit.generating.proposals import generating_options
from puzzlekit.numerals import json_count, spoken_seconds
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import Option
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.tasks import packs
from puzzlekit.tasks.generating import LEVELS, Generated, OutOfAttempts, settled_seed
from puzzlekit.tasks.viewing import scene_of


class _GenerateCommand(arguments.PuzzleCommand):
    def options_for(self, kind: type[Puzzle]) -> Mapping[str, Option]:
        return generating_options(kind)


@click.command("generate", cls=_GenerateCommand, short_help="Make new puzzles, each with one solution.")
@arguments.puzzle()
@click.option("--difficulty", type=click.Choice(LEVELS, case_sensitive=False), help="By default, whichever comes.")
@click.option("--seed", type=click.IntRange(min=0), metavar="S", help="The same seed makes the same puzzles.")
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="K", help="How many to make; by default 1.")
@arguments.output("txt json jsonl html svg png")
@arguments.timeout
@arguments.spreading
@arguments.as_json
def command(
    kind: str,
    options: dict[str, Any],
    difficulty: Difficulty | None,
    seed: int | None,
    count: int,
    output: Path | None,
    timeout: float | None,
    as_json: bool,
    jobs: int,
    cluster: str | None,
    resume: bool,
) -> int:
    """Make new puzzles of the kind PUZZLE, as text that the other commands read.

    Each has a seed of its own, which makes it again. An .html file is printable sheets, with the answers on pages of
    their own.

    \b
    Examples:
      puzzlekit generate sudoku --difficulty hard
      puzzlekit generate kenken --n 5 --seed 7 --count 12 -o sheets.html
    """
    cls = registry.puzzle_class(kind)
    _check_room(output, count)
    if resume and output is None:
        raise InputError("--resume goes on with a file; name it with -o")
    with ExitStack() as stack:
        workers = stack.enter_context(spread(cls, jobs if count > 1 else 1, cluster))
        make = partial(workers.map, partial(packs.attempt, cls, difficulty, timeout, options))
        made, file = make(packs.seeds(settled_seed(seed))), None
        if output and count > 1:
            draft = stack.enter_context(drafting(output, resume, publish=False))
            made = journalled(draft, cls, settled_seed(seed), make)
            file = stack.enter_context(replacing(output, "w", "pack")) if is_text_file(output) else None
        out = stack.enter_context(writing(output, as_json, cls.name, file))
        out.rules = " ".join((cls.__doc__ or "").split())
        return _write_all(islice(packs.without_repeats(made), count), cls, count, out)


def _check_room(output: Path | None, count: int) -> None:
    suffix = output.suffix.lower() if output else ""
    if output and suffix in (".svg", ".png") and count > 1:
        raise InputError(f"{output.name} holds one picture, but the count is {count:,}; write .html instead")
    if suffix == ".html" and count > limits.PRINTED_PUZZLES:
        raise InputError(f"that is past the limit: sheets hold at most {limits.PRINTED_PUZZLES:,} puzzles")


def _write_all(
    made: Iterable[tuple[Generated | packs.Failure, bool]], kind: type[Puzzle], count: int, out: Output
) -> int:
    written = failed = repeats = 0
    began = time.monotonic()
    for each, repeat in made:
        if isinstance(each, Generated):
            written, repeats = written + 1, repeats + repeat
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


def _write(made: Generated, number: int | None, out: Output) -> None:
    if out.as_json:
        out.record(made.to_json())
    else:
        title = f"# Puzzle {number}: " if number else "# "
        out.write(f"{chr(10) * bool(number and number > 1)}{title}{made.difficulty}, seed {made.seed}\n{made.text}\n")
    out.flush()
    if out.pictures:
        title = f"{number or 1} · {made.difficulty}"
        out.puzzles.append((f"{title} · seed {made.seed}", scene_of(made.puzzle)))
        out.answers.append((title, scene_of(made.puzzle, made.solution)))
