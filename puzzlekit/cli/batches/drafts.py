"""The unfinished output of a long job, and a record of how far it is good, from which the job can resume."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import IO, Any

import click

from puzzlekit.cli.exits import note
from puzzlekit.errors import InputError

FORMAT = {"format": "puzzlekit-progress", "version": 1}
SAVE_SECONDS = 0.5
FREE = ("jobs", "cluster", "resume", "output")
"""The parameters that change no result, and so may differ when a job resumes."""


class Draft:
    """The text reaches the disk before the record that vouches for it, and whatever lies past that is dropped."""

    file: IO[str]

    def __init__(self, path: Path, inputs: str) -> None:
        self.path, self.text, self.record = path, beside(path, "partial"), beside(path, "progress")
        self.state: dict[str, Any] = {}
        """What the job last saved."""
        given = {name: value for name, value in click.get_current_context().params.items() if name not in FREE}
        command = [click.get_current_context().info_name, metadata.version("puzzlekit-framework"), given]
        digest = hashlib.sha256(json.dumps(command, sort_keys=True, default=str).encode()).hexdigest()
        self._identity = FORMAT | {"command": digest, "input": inputs}
        self._due = 0.0

    def save(self, state: dict[str, Any]) -> None:
        """Vouch for all that is written, unless that was done a moment ago."""
        if time.monotonic() < self._due:
            return
        self.file.flush()
        os.fsync(self.file.fileno())
        newer = beside(self.path, "saving")
        newer.write_text(json.dumps(self._identity | {"bytes": self.text.stat().st_size, "state": state}))
        newer.replace(self.record)
        self._due = time.monotonic() + SAVE_SECONDS

    def refusal(self, reason: str) -> InputError:
        return InputError(f"cannot resume {self.path}: {reason}; leave out --resume to start again")

    def restore(self) -> None:
        try:
            saved = json.loads(self.record.read_bytes())
            if any(saved[key] != value for key, value in FORMAT.items()):
                raise self.refusal(f"{self.record.name} is from another version of puzzlekit")
            for key in ("command", "input"):
                if saved[key] != self._identity[key]:
                    raise self.refusal(f"the {key} differs from that of the unfinished job")
            if not self.text.exists() or self.text.stat().st_size < saved["bytes"]:
                raise self.refusal(f"{self.text.name} is missing or cut short")
            self.state = dict(saved["state"])
        except InputError:
            raise
        except (ValueError, KeyError, TypeError):
            raise self.refusal(f"{self.record.name} is damaged") from None
        os.truncate(self.text, saved["bytes"])


def beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}.{ending}")


@contextmanager
def drafting(path: Path, resume: bool, inputs: str = "", publish: bool = True) -> Iterator[Draft]:
    """If the job ends well, its draft takes the place of `path`, or without `publish` is thrown away."""
    from filelock import FileLock, Timeout

    draft, lock = Draft(path, inputs), FileLock(beside(path, "lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another job is writing {path}; wait for it, or choose another name") from None
    try:
        if resume and draft.record.exists():
            draft.restore()
        else:
            if resume:
                note(f"There is no unfinished job for {path}, so this one starts from the beginning.")
            draft.record.unlink(missing_ok=True)
            draft.text.write_bytes(b"")
        with open(draft.text, "a", encoding="utf-8") as draft.file:
            yield draft
            draft.file.flush()
            os.fsync(draft.file.fileno())
        draft.record.unlink(missing_ok=True)
        if publish:
            draft.text.replace(path)
            note(f"Wrote {path}")
    except KeyboardInterrupt:
        if draft.record.exists():
            note(f"To finish {path}, give the same command with --resume.")
        raise
    finally:
        if not draft.record.exists():
            draft.text.unlink(missing_ok=True)
        beside(path, "lock").unlink(missing_ok=True)
        lock.release()
