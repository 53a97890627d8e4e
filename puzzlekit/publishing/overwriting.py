"""Publishing replaces only what it wrote itself, which it knows by a mark in each file."""

from collections.abc import Mapping
from pathlib import Path

from puzzlekit.errors import InputError

MARK = "puzzlekit publish"
_MARKED_WITHIN = 300
"""A site's files have the mark near their start."""


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with open(path, "rb") as file:
        start = file.read(_MARKED_WITHIN)
        if start.startswith(b"%PDF"):
            return f"/Creator ({MARK})".encode() in file.read()
    return f"Written by {MARK}".encode() in start


def check_free(path: Path) -> None:
    """Refuse, before the work begins, a file or a site's front page that is the user's own."""
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    target = path / "index.html" if path.is_dir() else path
    if (target.exists() or target.is_symlink()) and not is_ours(target):
        raise InputError(f"{target} exists, and was not written by this command; move it, or choose another name")


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Other files in the folder stay. The puzzles of an earlier edition go, once the new ones are in place."""
    for name in files:
        if ((folder / name).exists() or (folder / name).is_symlink()) and not is_ours(folder / name):
            raise InputError(f"{folder / name} exists, and was not written by this command; move it away")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for inner in {(folder / name).parent for name in files} - {folder}:
        for path in inner.iterdir():
            if path.relative_to(folder).as_posix() not in files and is_ours(path):
                path.unlink()
