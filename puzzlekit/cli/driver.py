"""Answer the puzzle of an input, or each of its puzzles in turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli.exits import note
from puzzlekit.cli.files import check_room, is_text_file
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.render_timeout import RenderTimeout
from puzzlekit.cli.request import Request
from puzzlekit.cli.sources import items, noted, read
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once
from puzzlekit.puzzle.options import checked, options_of

if TYPE_CHECKING:
    from puzzlekit.tasks.batch_solve import Task
    from puzzlekit.tasks.parallel.executors import Executor
    from puzzlekit.tasks.results import Result

Reply: TypeAlias = Callable[..., int]
"""Given a puzzle and an `Output`, writes the result and returns its exit status."""


class FastPath(NamedTuple):
    """Says that a reply only writes the result of this task, and so takes one that is ready as a third argument."""

    task: Task
    backend: str
    timeout: float | None

    def results(self, puzzles: list[Puzzle]) -> list[Result | None]:
        from puzzlekit.tasks.batch_solve import solve_together

        return solve_together(*self, puzzles)


def drive(request: Request, reply: Reply, fast_path: FastPath | None = None, parallel: Reply | None = None) -> int:
    """Return the highest status. `parallel` is the reply for a lone puzzle, if that can use the workers too."""
    kind, options = request.kind, request.options
    checked(kind, options, options_of(kind))
    if request.resume and not is_text_file(request.output):
        raise InputError("--resume finishes a file of text or JSON, not pictures")
    if kind.relaxations is not Puzzle.relaxations:
        reply = partial(_reply_with_advice, reply, request.timeout)
        parallel = partial(_reply_with_advice, parallel, request.timeout) if parallel else None
    with Skipped() as skipped:
        rest = items(kind, request.source)
        first = list(islice(rest, 2))
    if first[1:]:
        from puzzlekit.cli.batches.chunk_runner import ChunkRunner
        from puzzlekit.cli.batches.streaming import run_batch

        check_room(request.output, "the input has several puzzles")
        runner = ChunkRunner(kind, options, request.timeout, reply, fast_path.results if fast_path else None)
        with noted(skipped), workers_for(request) as workers:
            return run_batch(request, runner, chain(first, rest), workers)
    with writing(request) as out:
        with noted(skipped):
            puzzle, out.render_timeout = read(kind, first[0], options), RenderTimeout(request.timeout)
        note_unused(request, shared=parallel is not None)
        with declared_once(puzzle):
            return (parallel or reply)(puzzle, out)


def _reply_with_advice(reply: Reply, timeout: float | None, puzzle: Puzzle, out: Output, *ready: Result) -> int:
    """Reply, and if there is no solution, note which looser rules would give one."""
    from puzzlekit.tasks.relaxing import solvable_relaxation

    deadline, heading = Deadline(timeout), out._heading
    status = reply(puzzle, out, *ready)
    if out.outcome == "unsolvable" and (sentence := solvable_relaxation(puzzle, deadline.remaining)):
        out.note(f"{heading}: {sentence}" if heading else sentence)
    return status


def workers_for(request: Request) -> Executor:
    from puzzlekit.tasks.parallel.executors import executor

    return executor(request.jobs, request.cluster, request.kind)


def note_unused(request: Request, shared: bool) -> None:
    """For a lone puzzle. It is no error, since a script cannot know how many puzzles a file will have."""
    given = {"--jobs": request.jobs > 1 and not shared, "--cluster": request.cluster and not shared}
    for flag, unused in (given | {"--resume": request.resume}).items():
        if unused:
            note(f"There is only one puzzle, so {flag} has no effect.")
