"""The files of Numba's disk cache: checksums that show damage, and a folder for a read-only installation."""

import hashlib
import os
import shutil
import stat
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class CacheFiles:
    """The files of one kernel in one folder. Their names start with `prefix`.

    Numba runs whatever machine code a file holds, so a damaged one would crash the process. Each file therefore has a
    checksum beside it, and is not loaded unless that matches.
    """

    folder: Path
    prefix: str

    def exist(self) -> bool:
        return bool(self._files())

    def damaged(self) -> list[Path]:
        """The files whose checksum is wrong or missing. A file that is still being written counts too."""
        return [file for file in self._files() if not _is_intact(file)]

    def delete_damaged(self) -> None:
        for file in self.damaged():
            file.unlink(missing_ok=True)

    def write_checksums(self) -> None:
        for file in self._files():
            _checksum_file(file).write_bytes(_checksum(file))

    def copy_from(self, folder: Path) -> None:
        """Copy the intact files that another folder has and this one lacks."""
        for file in CacheFiles(folder, self.prefix)._files():
            if not (self.folder / file.name).exists() and _is_intact(file):
                for each in (_checksum_file(file), file):
                    shutil.copyfile(each, self.folder / each.name)

    def _files(self) -> list[Path]:
        """The machine code (.nbc), and after it the index (.nbi) that leads a reader to it."""
        return sorted(self.folder.glob(f"{self.prefix}-*.nb[ci]"))


def spare_folder() -> str | None:
    """A lasting folder for a user with no writable home, or None if that cannot be had in safety.

    The cache is code that will be run, so a folder that anybody else could have filled will not do.
    """
    user = os.getuid() if hasattr(os, "getuid") else None  # Windows gives each user a temporary folder of their own
    try:
        folder = Path(tempfile.gettempdir(), "puzzlekit" if user is None else f"puzzlekit-{user}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except OSError:
        return None
    private = stat.S_ISDIR(found.st_mode) and found.st_uid == user and not found.st_mode & 0o077
    return str(folder) if user is None or private else None


def _is_intact(file: Path) -> bool:
    try:
        return _checksum_file(file).read_bytes() == _checksum(file)
    except OSError:
        return False


def _checksum(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).hexdigest().encode()


def _checksum_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.sha256")
