"""Answer a chunk of an input's puzzles, here or in a worker. A bad record is reported and the rest go on."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli import exits
from puzzlekit.cli.batches.buffered_output import ROOM, BufferedOutput
from puzzlekit.cli.output import Output, TextStyle
from puzzlekit.cli.sources import Item
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.deadline import Deadline, within
from puzzlekit.errors import InputError, Undecided, Unsupported
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once
from puzzlekit.puzzle.options import fields
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.parallel.chunks import OVERDUE_SECONDS
from puzzlekit.tasks.results import Result

Known: TypeAlias = list[tuple[Puzzle | None, Result | None]]
"""For each item, its puzzle and its result if they are ready."""

YOUNG_OBJECTS = 100_000


@dataclass
class ChunkReport:
    """What came of the first `count` items of a chunk."""

    count: int = 0
    seconds: float = 0.0
    status: int = exits.YES
    outcomes: Counter[str] = field(default_factory=Counter)
    entries: Sequence[str | Callable[[Output], None]] = ()
    left: bool = False
    """Whether the last of them is left for the command itself to answer."""
    skipped: Skipped = field(default_factory=Skipped)
    """The titles that a worker skipped, for the command's one note."""


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """A chunk's many small objects live until it ends, so searching them for garbage meanwhile is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@dataclass(frozen=True)
class ChunkRunner:
    """`fast_path` finds results for many puzzles at once, and each that it finds is a third argument to `reply`."""

    kind: type[Puzzle]
    options: Mapping[str, Any]
    timeout: float | None
    reply: Callable[..., int]
    fast_path: Callable[[list[Puzzle]], list[Result | None]] | None = None

    @_collecting_rarely()
    def run_locally(self, out: Output, chunk: list[Item]) -> ChunkReport:
        done = ChunkReport()
        self._answer(chunk, self._known(chunk, done), out, done, lambda: False)
        return done

    @_collecting_rarely()
    def run_in_worker(self, as_json: bool, pictures: Path | None, style: TextStyle, chunk: list[Item]) -> ChunkReport:
        out, done, whole = BufferedOutput(as_json, pictures, style), ChunkReport(), 0

        def full() -> bool:
            nonlocal whole
            whole = len(out.entries)
            return out.room < ROOM // 2

        with done.skipped:
            known = self._known(chunk, done)
        try:
            with done.skipped:
                self._answer(chunk, known, out, done, full)
        except Exception:  # the command can stream what overflows, and can say where in a plugin a fault lies
            del out.entries[whole:]
            done.count, done.left = done.count + 1, True
        done.entries = out.entries
        return done

    def refuse(self, item: Item, error: Exception, out: Output) -> int:
        fault = error if isinstance(error, InputError) else InputError(str(error))
        if out.as_json:
            where = {"line": item.line_of(fault), "file": item.file}
            out.record({"puzzle": self.kind.name, "status": "error", "error": fault.reason, **where})
        else:
            out.note(f"puzzlekit: {item.located(fault)}")
        out.outcome = "error"
        return exits.UNDECIDED if isinstance(error, Undecided) else exits.BAD_INPUT

    def _answer(
        self, chunk: list[Item], known: Known, out: Output, done: ChunkReport, full: Callable[[], bool]
    ) -> None:
        began = time.monotonic()
        for item, (puzzle, result) in zip(chunk, known, strict=True):
            if full() or (done.count and result is None and time.monotonic() > began + OVERDUE_SECONDS):
                break
            try:
                if self.timeout is not None:
                    out.time_limit = TimeLimit(self.timeout)
                puzzle = puzzle or out.time_limit.read(partial(load, self.kind, item.text, **self.options))
                out.outcome = "answered"
                out.heading(f"{item.origin}, line {item.line}")
                if result is None:
                    with declared_once(puzzle):
                        status = self.reply(puzzle, out)
                else:
                    status = self.reply(puzzle, out, result)
            except (InputError, Unsupported, Undecided) as error:
                status = self.refuse(item, error, out)
            done.count, done.status = done.count + 1, max(done.status, status)
            done.outcomes[out.outcome] += 1
        done.seconds += time.monotonic() - began

    def _load_all(self, chunk: list[Item]) -> dict[int, Puzzle]:
        puzzles = {}
        for place, item in enumerate(chunk):
            with suppress(Exception):  # it comes again when the record has its turn
                puzzles[place] = load(self.kind, item.text, **self.options)
        return puzzles

    def _known(self, chunk: list[Item], done: ChunkReport) -> Known:
        if self.fast_path is None or len(chunk) == 1 or all(each.name != "givens" for each in fields(self.kind)):
            return [(None, None)] * len(chunk)
        began, puzzles = time.monotonic(), dict[int, Puzzle]()
        with suppress(Undecided):  # those that are left are read in their own time
            puzzles = within(Deadline(self.timeout), partial(self._load_all, chunk))
        results = dict(zip(puzzles, self.fast_path(list(puzzles.values())), strict=True))
        done.seconds += time.monotonic() - began
        return [(puzzles.get(place), results.get(place)) for place in range(len(chunk))]
