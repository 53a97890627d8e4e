"""Answer the puzzle of an input, or each of its puzzles in turn."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from puzzlekit import registry
from puzzlekit.cli.output import is_text_file, rules_of, writing
from puzzlekit.cli.sources import Item, files_of, items
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import checked, options_of
from puzzlekit.tasks.loading import load

if TYPE_CHECKING:
    from puzzlekit.tasks.results import Result
    from puzzlekit.tasks.spreading.executors import Executor
    from puzzlekit.tasks.sweeping import Task

Reply: TypeAlias = Callable[..., int]
"""Given a puzzle and an `Output`, writes the result and returns its exit status."""


class Shortcut(NamedTuple):
    """Says that a reply only writes the result of this task, and so takes one that is ready as a third argument."""

    task: Task
    backend: str
    timeout: float | None

    def results(self, puzzles: list[Puzzle]) -> list[Result | None]:
        from puzzlekit.tasks.sweeping import swept

        return swept(*self, puzzles)


def drive(
    reply: Reply,
    kind: str,
    source: str | None,
    options: Mapping[str, Any],
    as_json: bool,
    output: Path | None = None,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    resume: bool = False,
    shortcut: Shortcut | None = None,
    split: Callable[[Puzzle, Executor], Result] | None = None,
) -> int:
    """Return the highest status. `split` finds a lone puzzle's result with the help of all the workers."""
    cls = registry.puzzle_class(kind)
    checked(cls, options, options_of(cls))
    if resume and not is_text_file(output):
        raise InputError("--resume goes on with a file of text or JSON; name it with -o")
    rest = items(cls, source)
    first = list(islice(rest, 2))
    if output and output.suffix.lower() in (".svg", ".png") and len(first) > 1:
        raise InputError(f"{output.name} holds one picture, but the input has several puzzles; write .html instead")
    if len(first) > 1:
        from puzzlekit.cli.batches.answering import Answering
        from puzzlekit.cli.batches.streaming import run_batch

        answering = Answering(cls, options, reply, shortcut.results if shortcut else None)
        with spread(cls, jobs, cluster) as workers:
            return run_batch(answering, chain(first, rest), files_of(source), workers, as_json, output, resume)
    with writing(output, as_json, cls.name) as out:
        out.rules = rules_of(cls)
        puzzle = read(cls, first[0], options)
        if jobs == 1 and cluster is None:
            return reply(puzzle, out)
        with spread(cls, jobs, cluster) as workers:
            return reply(puzzle, out, split(puzzle, workers)) if split else reply(puzzle, out)


def spread(cls: type[Puzzle], jobs: int, cluster: str | None) -> Executor:
    from puzzlekit.tasks.spreading.executors import executor

    if jobs > 1 and cluster is not None:
        raise InputError("give only one of --jobs and --cluster; a cluster uses all the workers that it has")
    return executor(jobs, cluster, cls)


def read(cls: type[Puzzle], item: Item, options: Mapping[str, Any]) -> Puzzle:
    try:
        return load(cls, item.text, **options)
    except InputError as error:
        raise item.unreadable(error, cls) from None
