"""What Numba's disk cache lacks for an installation that its user cannot write to."""

import os
import shutil
import stat
import tempfile
from pathlib import Path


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


def adopt(source: Path, name: str, folder: Path) -> None:
    """Copy a kernel that was compiled beside its source file, since Numba reads only a cache that it can write."""
    # The code (.nbc) sorts before the index (.nbi) that leads a reader to it.
    for file in sorted(source.with_name("__pycache__").glob(f"{source.stem}.{name}-*.nb[ci]")):
        if not (folder / file.name).exists():
            shutil.copyfile(file, folder / file.name)
