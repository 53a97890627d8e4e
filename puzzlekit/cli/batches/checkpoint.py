"""The unfinished output of a long job, and a record of how far it is good, from which the job can resume."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import IO, Any

import click
from click.core import ParameterSource

from puzzlekit.cli.exits import note
from puzzlekit.errors import InputError, PuzzlekitError

FORMAT, VERSION = "puzzlekit-progress", 1
SAVE_SECONDS = 0.5
LOCK_SECONDS = 0.2
"""How long to wait for a job that is just ending."""
FREE = ("--jobs", "--cluster", "--resume", "--output")
"""The flags that change no result, and so may differ when a job resumes."""
LONGEST_VALUE = 200
"""A longer argument is known by its digest."""


class Checkpoint:
    """The text reaches the disk before the record that vouches for it, and whatever lies past that is dropped."""

    file: IO[str]

    def __init__(self, path: Path, inputs: str) -> None:
        self.path, self.text, self.record = path, beside(path, "partial"), beside(path, "progress")
        self.state: dict[str, Any] = {}
        """What the job last saved."""
        self._release = metadata.version("puzzlekit-framework")
        self._job: dict[str, Any] = {"arguments": _arguments(click.get_current_context()), "input": inputs}
        self.saved = False
        """Whether this run has got anywhere."""
        self._due = 0.0

    def save(self, state: dict[str, Any]) -> None:
        """Vouch for all that is written, unless that was done a moment ago."""
        if time.monotonic() < self._due:
            return
        self.file.flush()
        os.fsync(self.file.fileno())
        newer, heading = beside(self.path, "saving"), {"format": FORMAT, "version": VERSION, "puzzlekit": self._release}
        newer.write_text(json.dumps(heading | self._job | {"bytes": self.text.stat().st_size, "state": state}) + "\n")
        newer.replace(self.record)
        self.saved, self._due = True, time.monotonic() + SAVE_SECONDS

    def refusal(self, reason: str) -> InputError:
        return InputError(f"cannot resume {self.path}: {reason}; leave out --resume to start again")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever is amiss in what was saved becomes a refusal."""
        try:
            yield
        except PuzzlekitError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self.refusal("what the unfinished job saved is damaged") from None

    def restore(self) -> None:
        """Another release may have begun the job. Its results were verified, so they are kept."""
        with self.reading():
            saved = json.loads(self.record.read_bytes())
            if saved["format"] != FORMAT:
                raise ValueError
            if saved["version"] > VERSION:
                raise InputError(f"cannot resume {self.path}: a newer puzzlekit began it; upgrade to finish it")
            then, now = saved["arguments"], self._job["arguments"]
            if differing := [name for name in then | now if then.get(name) != now.get(name)]:
                raise self.refusal(f"{differing[0]} differs from that of the unfinished job")
            if saved["input"] != self._job["input"]:
                raise self.refusal("the input differs from that of the unfinished job")
            if not self.text.exists() or not 0 <= saved["bytes"] <= self.text.stat().st_size:
                raise self.refusal(f"{self.text.name} is missing or cut short")
            self.state = dict(saved["state"])
            if saved["puzzlekit"] != self._release:
                note(f"puzzlekit {saved['puzzlekit']} began {self.path}, and {self._release} goes on with it.")
            os.truncate(self.text, saved["bytes"])


def _arguments(ctx: click.Context) -> dict[str, Any]:
    """What was given, by the names that a user types. These outlast a release, as the code's own names may not."""
    given: dict[str, Any] = {"COMMAND": ctx.info_name}
    for param in ctx.command.get_params(ctx):
        name = param.opts[-1] if isinstance(param, click.Option) else (param.metavar or "").strip("[]")
        if name not in FREE and ctx.get_parameter_source(param.name or "") is ParameterSource.COMMANDLINE:
            value = ctx.params[param.name or ""]
            is_long = isinstance(value, str) and len(value) > LONGEST_VALUE
            given[name] = hashlib.sha256(value.encode(errors="surrogatepass")).hexdigest() if is_long else value
    return given


def beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}.{ending}")


@contextmanager
def checkpointing(path: Path, resume: bool, inputs: str = "", publish: bool = True) -> Iterator[Checkpoint]:
    """If the job ends well, its checkpoint takes the place of `path`, or without `publish` is thrown away."""
    with _locked(path):
        yield from _job(Checkpoint(path, inputs), resume, publish)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keep a second job from writing the same file.

    Only the holder may delete the lock's file, so that is done just before the release. If it were done after, it
    could delete the lock of the next job. A job that opened the file before it was deleted could still lock it, while
    a third made a new one; filelock prevents that by checking, once it has a lock, that the file still has a name.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(beside(path, "lock"))
    try:
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
    except Timeout:
        raise InputError(f"another job is writing {path}; wait for it, or choose another name") from None
    try:
        yield
    finally:
        with suppress(PermissionError):  # Windows cannot delete an open file, so there the release does
            beside(path, "lock").unlink(missing_ok=True)
        lock.release()


def _job(checkpoint: Checkpoint, resume: bool, publish: bool) -> Iterator[Checkpoint]:
    path = checkpoint.path
    try:
        if resume and checkpoint.record.exists():
            checkpoint.restore()
        else:
            if resume:
                note(f"There is no unfinished job for {path}, so this one starts from the beginning.")
            checkpoint.record.unlink(missing_ok=True)
            checkpoint.text.write_bytes(b"")
        with open(checkpoint.text, "a", encoding="utf-8") as checkpoint.file:
            yield checkpoint
            checkpoint.file.flush()
            os.fsync(checkpoint.file.fileno())
        checkpoint.record.unlink(missing_ok=True)
        checkpoint.saved = False
        if publish:
            checkpoint.text.replace(path)
            note(f"Wrote {path}")
    except BaseException:
        if checkpoint.saved:
            note(f"To finish {path}, give the same command with --resume.")
        raise
    finally:
        if not checkpoint.record.exists():
            checkpoint.text.unlink(missing_ok=True)
