"""The file that `-o` names: what its ending asks for, and how it replaces an older one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from puzzlekit.cli.exits import note
from puzzlekit.errors import InputError

TEXTS = ("txt", "json", "jsonl")
"""The kinds of file that take the place of standard output."""


def ending(path: Path | None) -> str:
    return path.suffix.lower()[1:] if path else ""


def is_text_file(path: Path | None) -> bool:
    return ending(path) in TEXTS


def check_room(path: Path | None, several: str) -> None:
    if path and ending(path) in ("svg", "png"):
        raise InputError(f"{path.name} holds one picture, but {several}; write .html instead")


@contextmanager
def replacing(path: Path, mode: str = "wb", owner: str = "") -> Iterator[IO[Any]]:
    """A file that takes the place of `path` only once it is whole. Each `owner`, by default a process, has its own."""
    unfinished = path.with_name(f".{path.name}.{owner or os.getpid()}.partial")
    try:
        with open(unfinished, mode, encoding=None if "b" in mode else "utf-8") as file:
            yield file
        unfinished.replace(path)
    except OSError as error:
        if error.filename != str(unfinished):
            raise
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()
    note(f"Wrote {path}")
