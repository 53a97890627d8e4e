"""What a user waits for at the command line: a small job, and the first compile."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import puzzlekit
import puzzlekit_plugins
from benchmarks.timing import Figure, seconds

COMMAND = str(Path(sys.executable).with_name("puzzlekit"))


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        # A fresh copy, since an empty cache would be filled from the kernels that lie beside the package.
        for package in (puzzlekit, puzzlekit_plugins):
            copy = Path(folder, package.__name__)
            shutil.copytree(package.__path__[0], copy, ignore=shutil.ignore_patterns("__pycache__"))
            compileall.compile_dir(copy, quiet=1)  # as installing a wheel does
        yield from _figures(partial(_cold, folder))


def _figures(cold: Callable[..., None]) -> Iterator[Figure]:
    for job in ("run lights-out --n 5", "run fill-in"):
        ours = seconds(partial(cold, COMMAND, *job.split()), repeat=11)
        theirs = seconds(partial(cold, sys.executable, "-c", "import numpy"), repeat=11)
        yield Figure(f"`{job}`, whole process, no kernels cached", ours, "`import numpy`", theirs, 3)
    listing = seconds(partial(cold, COMMAND, "list"))
    yield Figure("`list`, which loads every plugin", listing, "the aim", 1, 1)

    for job in ("count queens", "grade sudoku", "count lights-out --n 40 --backend elimination:method=dense"):
        ours = seconds(partial(cold, COMMAND, *job.split(), tier="compiled"), repeat=1, warm_up=False)
        yield Figure(f"`{job}`, compiling its kernels from cold", ours, "the limit", 10, 1)


def _cold(packages: str, *command: str, tier: str = "") -> None:
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache, "PUZZLEKIT_TIER": tier, "PYTHONPATH": packages}
        subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
