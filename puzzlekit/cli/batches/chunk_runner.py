"""Answer a chunk of an input's puzzles, here or in a worker. A bad record is reported and the rest go on."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from puzzlekit.cleaning.notes import Skipped
from puzzlekit.cli import exits
from puzzlekit.cli.batches.buffered_output import ROOM, BufferedOutput
from puzzlekit.cli.batches.line_output import LineAnswerer, Pattern
from puzzlekit.cli.output import Output, TextStyle
from puzzlekit.cli.sources import Item
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.deadline import Deadline, within
from puzzlekit.errors import InputError, Undecided, Unsupported
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once
from puzzlekit.tasks.batch_solve import SharedSearch
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.parallel.chunks import OVERDUE_SECONDS
from puzzlekit.tasks.recognising import record_name
from puzzlekit.tasks.results import Result

YOUNG_OBJECTS = 100_000


@dataclass
class _Prepared:
    """What a shared search has made ready, by place in the chunk."""

    lines: dict[int, tuple[Pattern, str]] = field(default_factory=dict)
    puzzles: dict[int, Puzzle] = field(default_factory=dict)
    results: dict[int, Result | None] = field(default_factory=dict)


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
    """`search` finds results for many puzzles at once, and each that it finds is a third argument to `reply`."""

    kind: type[Puzzle]
    options: Mapping[str, Any]
    timeout: float | None
    reply: Callable[..., int]
    search: SharedSearch | None = None

    @_collecting_rarely()
    def run_locally(self, out: Output, chunk: list[Item]) -> ChunkReport:
        done = ChunkReport()
        self._answer(chunk, self._prepare(chunk, out, done), out, done, lambda: False)
        return done

    @_collecting_rarely()
    def run_in_worker(self, as_json: bool, pictures: Path | None, style: TextStyle, chunk: list[Item]) -> ChunkReport:
        out, done, whole = BufferedOutput(as_json, pictures, style), ChunkReport(), 0

        def full() -> bool:
            nonlocal whole
            whole = len(out.entries)
            return out.room < ROOM // 2

        with done.skipped:
            ready = self._prepare(chunk, out, done)
        try:
            with done.skipped:
                self._answer(chunk, ready, out, done, full)
        except Exception:  # the command can stream what overflows, and can say where in a plugin a fault lies
            del out.entries[whole:]
            done.count, done.left = done.count + 1, True
        done.entries = out.entries
        return done

    def refuse(self, item: Item, error: Exception, out: Output) -> int:
        fault = error if isinstance(error, InputError) else InputError(str(error))
        if out.as_json:
            where = {"line": item.line_of(fault), "file": item.file}
            out.record({"puzzle": record_name(self.kind, item.text), "status": "error", "error": fault.reason, **where})
        else:
            out.note(f"puzzlekit: {item.located(fault)}")
        out.outcome = "error"
        return exits.UNDECIDED if isinstance(error, Undecided) else exits.BAD_INPUT

    def _answer(
        self, chunk: list[Item], ready: _Prepared, out: Output, done: ChunkReport, full: Callable[[], bool]
    ) -> None:
        began = time.monotonic()
        for place, item in enumerate(chunk):
            if full():
                break
            if line := ready.lines.get(place):
                status = _write_line(*line, item, out)
            elif done.count and ready.results.get(place) is None and time.monotonic() > began + OVERDUE_SECONDS:
                break
            else:
                status = self._answer_one(item, ready.puzzles.get(place), ready.results.get(place), out)
            done.count, done.status = done.count + 1, max(done.status, status)
            done.outcomes[out.outcome] += 1
        done.seconds += time.monotonic() - began

    def _answer_one(self, item: Item, puzzle: Puzzle | None, result: Result | None, out: Output) -> int:
        try:
            if self.timeout is not None:
                out.time_limit = TimeLimit(self.timeout)
            puzzle = puzzle or out.time_limit.read(partial(load, self.kind, item.text, **self.options))
            out.outcome = "answered"
            out.heading(item.heading)
            if result is not None:
                return self.reply(puzzle, out, result)
            with declared_once(puzzle):
                return self.reply(puzzle, out)
        except (InputError, Unsupported, Undecided) as error:
            return self.refuse(item, error, out)

    def _prepare(self, chunk: list[Item], out: Output, done: ChunkReport) -> _Prepared:
        """All of this has the time of one puzzle. What it leaves undone is done in each puzzle's own turn."""
        began, ready = time.monotonic(), _Prepared()
        if self.search and chunk[1:]:
            with suppress(Undecided):
                ready = within(Deadline(self.timeout), partial(self._searched, self.search, chunk, out))
        done.seconds += time.monotonic() - began
        return ready

    def _searched(self, search: SharedSearch, chunk: list[Item], out: Output) -> _Prepared:
        ready, answerer = _Prepared(), LineAnswerer(search, self.kind, self.options, self.reply)
        if answerer.suits(out):
            ready.lines = answerer.answers([item.text or "" for item in chunk], out.as_json)
        for place, item in enumerate(chunk):
            if place not in ready.lines:
                with suppress(Exception):  # it comes again when the record has its turn
                    ready.puzzles[place] = load(self.kind, item.text, **self.options)
        ready.results = dict(zip(ready.puzzles, search.results(list(ready.puzzles.values())), strict=True))
        return ready


def _write_line(pattern: Pattern, line: str, item: Item, out: Output) -> int:
    if out.as_json:
        out.write(line + "\n")
    else:
        out.heading(item.heading)
        out.say(line)
    out.outcome = pattern.outcome
    return pattern.status
