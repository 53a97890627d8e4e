"""Answer the puzzle of an input, or each of its puzzles in turn."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli.exits import note
from puzzlekit.cli.files import check_room, is_text_file
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.request import Request
from puzzlekit.cli.sources import files_of, is_regular, items, noted, read
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.errors import InputError, Undecided
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once
from puzzlekit.puzzle.options import checked, options_of
from puzzlekit.render.booklet import Booklet
from puzzlekit.tasks.recognising import AnyKind, record_name

if TYPE_CHECKING:
    from puzzlekit.tasks.batch_solve import Task
    from puzzlekit.tasks.parallel.executors import Executor
    from puzzlekit.tasks.results import Result

R = TypeVar("R")
Reply: TypeAlias = Callable[..., int]
"""Given a puzzle and an `Output`, writes the result and returns its exit status."""


class FastPath(NamedTuple):
    """Says that a reply only writes the result of this task, and so takes one that is ready as a third argument."""

    task: Task
    backend: str


def drive(request: Request, reply: Reply, fast_path: FastPath | None = None, parallel: Reply | None = None) -> int:
    """Return the highest status. `parallel` is the reply for a lone puzzle, if that can use the workers too."""
    kind, options = request.kind, request.options
    checked(kind, options, options_of(kind))
    if request.resume and not is_text_file(request.output):
        raise InputError("--resume finishes a file of text or JSON, not pictures")
    if kind is AnyKind or kind.relaxations is not Puzzle.relaxations:
        wrap = _reply_for_any_kind if kind is AnyKind else _reply_with_advice
        reply, parallel = partial(wrap, reply), partial(wrap, parallel) if parallel else None
    time_limit, rest = TimeLimit(request.timeout), items(kind, request.source)
    with Skipped() as skipped:
        if all(map(is_regular, files_of(request.source))):
            first = _reading(request, time_limit, lambda: list(islice(rest, 2)))
        else:  # waiting for a pipe is not the puzzle's time
            first, time_limit = list(islice(rest, 2)), TimeLimit(request.timeout)
    if first[1:]:
        from puzzlekit.cli.batches.chunk_runner import ChunkRunner
        from puzzlekit.cli.batches.streaming import run_batch
        from puzzlekit.tasks.batch_solve import SharedSearch

        check_room(request.output, "the input has several puzzles")
        search = SharedSearch(*fast_path, request.timeout) if fast_path and kind.rules_ignore_givens else None
        runner = ChunkRunner(kind, options, request.timeout, reply, search)
        with noted(skipped), workers_for(request) as workers:
            return run_batch(request, runner, chain(first, rest), workers)
    with writing(request) as out:
        out.time_limit = time_limit
        with noted(skipped):
            puzzle = _reading(request, time_limit, lambda: read(kind, first[0], options))
        note_unused(request, shared=parallel is not None)
        with declared_once(puzzle):
            return (parallel or reply)(puzzle, out)


def _reply_for_any_kind(reply: Reply, puzzle: Puzzle, out: Output) -> int:
    """Say which kind this one is, in its heading and on the printed pages."""
    if out._heading:
        out.heading(f"{out._heading} ({puzzle.name})")
    if out.pictures:
        out.offer(partial(Booklet.turn_to, kind=type(puzzle)))
    return _reply_with_advice(reply, puzzle, out)


def _reply_with_advice(reply: Reply, puzzle: Puzzle, out: Output, *ready: Result) -> int:
    """Reply, and if there is no solution, note which looser rules would give one."""
    from puzzlekit.tasks.relaxing import solvable_relaxation

    heading = out._heading
    status = reply(puzzle, out, *ready)
    if out.outcome == "unsolvable" and (sentence := solvable_relaxation(puzzle, out.time_limit.remaining)):
        out.note(f"{heading}: {sentence}" if heading else sentence)
    return status


def _reading(request: Request, time_limit: TimeLimit, work: Callable[[], R]) -> R:
    """A script that asked for JSON gets a record even if time runs out before there is a puzzle."""
    try:
        return time_limit.read(work)
    except Undecided as error:
        if request.as_json and not is_text_file(request.output):
            print(
                json.dumps(
                    {"puzzle": record_name(request.kind, request.source), "status": "unknown", "error": str(error)}
                )
            )
        raise


def workers_for(request: Request) -> Executor:
    from puzzlekit.tasks.parallel.executors import executor

    return executor(request.jobs, request.cluster, request.kind)


def note_unused(request: Request, shared: bool) -> None:
    """For a lone puzzle. It is no error, since a script cannot know how many puzzles a file will have."""
    given = {"--jobs": request.jobs > 1 and not shared, "--cluster": request.cluster and not shared}
    for flag, unused in (given | {"--resume": request.resume}).items():
        if unused:
            note(f"There is only one puzzle, so {flag} has no effect.")
