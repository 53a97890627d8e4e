"""Stream the many puzzles of an input through an executor, in order and in bounded memory."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from puzzlekit.cli import exits
from puzzlekit.cli.batches.buffered_output import replay
from puzzlekit.cli.batches.checkpoint import Checkpoint, checkpointing
from puzzlekit.cli.batches.chunk_runner import ChunkReport, ChunkRunner
from puzzlekit.cli.files import is_text_file
from puzzlekit.cli.output import Output, writing
from puzzlekit.cli.progress import is_watched
from puzzlekit.cli.request import Request
from puzzlekit.cli.sources import Item, files_of, is_regular
from puzzlekit.cli.time_limit import TimeLimit
from puzzlekit.errors import Undecided
from puzzlekit.numerals import spoken_seconds
from puzzlekit.tasks.parallel.chunks import in_chunks
from puzzlekit.tasks.parallel.executors import Executor, Serial
from puzzlekit.worker import WorkerLost

WORDS = {"multiple": "not unique", "unknown": "undecided", "error": "in error"}


@dataclass
class Tally:
    """How a batch stands."""

    status: int = exits.YES
    outcomes: Counter[str] = field(default_factory=Counter)
    began: float = field(default_factory=time.monotonic)

    def add(self, status: int, outcomes: Counter[str]) -> None:
        self.status = max(self.status, status)
        self.outcomes.update(outcomes)

    def summary(self) -> str:
        ranked = sorted(self.outcomes.items(), key=lambda pair: (-pair[1], pair[0]))
        parts = ", ".join(f"{count:,} {WORDS.get(outcome, outcome)}" for outcome, count in ranked)
        return f"{self.outcomes.total():,} puzzles in {spoken_seconds(time.monotonic() - self.began)}: {parts}."


def run_batch(request: Request, runner: ChunkRunner, items: Iterator[Item], executor: Executor) -> int:
    """Return the highest status."""
    files, path = files_of(request.source), request.output
    resumable = is_text_file(path) and request.resume is not None
    with (
        checkpointing(path, bool(request.resume), _contents(files))
        if path and resumable
        else nullcontext() as checkpoint,
        writing(request, checkpoint.file if checkpoint else None) as out,
    ):
        tally = _answer_all(runner, items, files, executor, out, checkpoint)
        out.note(tally.summary())
        out.time_limit = TimeLimit.unused(request.timeout, tally.outcomes.total(), tally.began)
    return tally.status


def _answer_all(
    runner: ChunkRunner,
    items: Iterator[Item],
    files: list[str],
    executor: Executor,
    out: Output,
    checkpoint: Checkpoint | None,
) -> Tally:
    tally, read = Tally(), hashlib.sha256()
    if checkpoint and checkpoint.state:
        with checkpoint.reading():
            tally.add(checkpoint.state["status"], Counter(checkpoint.state["outcomes"]))
            records, saved = tally.outcomes.total(), checkpoint.state["read"]
        _digest(read, islice(items, records))
        if read.hexdigest() != saved:
            raise checkpoint.refusal("the input differs from that of the unfinished job")
        out.note(f"Resuming after {tally.outcomes.total():,} puzzles.")
    work = partial(runner.run_in_worker, out.as_json, out.pictures, out.style)
    if isinstance(executor, Serial):
        work = partial(runner.run_locally, out)
    share = _share(files) if is_watched() else lambda _: None
    for chunk, done in in_chunks(executor, work, items, lambda item: len(item.text or "")):
        if isinstance(done, WorkerLost):
            status = runner.refuse(chunk[0], Undecided(f"no worker could finish it: {done}"), out)
            done = ChunkReport(status=status, outcomes=Counter(["error"]))
        replay(done.entries, out)
        done.skipped.pass_on()
        for each in [done, runner.run_locally(out, chunk[-1:])] if done.left else [done]:
            tally.add(each.status, each.outcomes)
        out.flush()
        out.advance(f"{tally.outcomes.total():,} puzzles", share(chunk[-1]))
        if checkpoint:
            _digest(read, chunk)
            checkpoint.save({"status": tally.status, "outcomes": tally.outcomes, "read": read.hexdigest()})
    return tally


def _contents(files: list[str]) -> str:
    """A digest of the files that can be read twice. A pipe is known only by the records that have come from it."""
    digest = hashlib.sha256()
    for name in filter(is_regular, files):
        with open(name, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _digest(digest: Any, items: Iterable[Item]) -> None:
    for item in items:
        digest.update(f"{item.line}\0{item.text}\0".encode(errors="surrogatepass"))


def _share(files: list[str]) -> Callable[[Item], float | None]:
    """How far through the input an item lies, by lines, if the input's length can be known."""
    if not files or not all(map(is_regular, files)):
        return lambda _: None
    before, total = {}, 0
    for name in files:
        before[name] = total
        with open(name, "rb") as file:
            total += 1 + sum(block.count(b"\n") for block in iter(partial(file.read, 2**20), b""))
    return lambda item: min(1.0, (before.get(item.file or "", 0) + item.line) / total)
