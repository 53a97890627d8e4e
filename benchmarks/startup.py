"""What a user waits for at the command line: a small job, and the first compile."""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import puzzlekit
import puzzlekit_plugins
from benchmarks.timing import Figure, seconds

COMMAND = str(Path(sys.executable).with_name("puzzlekit"))


def measure() -> Iterator[Figure]:
    for package in (puzzlekit, puzzlekit_plugins):  # as installing a wheel does
        compileall.compile_dir(package.__path__[0], quiet=1)
    for job in ("run lights-out --n 5", "run fill-in"):
        ours = seconds(partial(_cold, COMMAND, *job.split()), repeat=11)
        theirs = seconds(partial(_cold, sys.executable, "-c", "import numpy"), repeat=11)
        yield Figure(f"`{job}`, whole process, no kernels cached", ours, "`import numpy`", theirs, 3)

    for job in ("count queens", "grade sudoku", "count lights-out --n 40 --backend elimination:method=dense"):
        cold = seconds(partial(_cold, COMMAND, *job.split(), tier="compiled"), repeat=1, warm_up=False)
        yield Figure(f"`{job}`, compiling its kernels from cold", cold, "the limit", 10, 1)


def _cold(*command: str, tier: str = "") -> None:
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache, "PUZZLEKIT_TIER": tier}
        subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
