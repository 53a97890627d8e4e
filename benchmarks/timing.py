"""How a figure is measured."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    """One row of the table: our cost beside a peer's, in seconds or megabytes."""

    work: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    """The highest ratio of ours to theirs that we aim for."""
    unit: str = "s"
    family: str = ""
    """The page sums up the figures that have the same one."""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    @property
    def misses(self) -> bool:
        return self.target is not None and self.ratio > self.target


def seconds(work: Callable[[], object], repeat: int = 5, warm_up: bool = True) -> float:
    """The median wall time of `work`."""
    if warm_up:
        work()
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes(code: str) -> float:
    """The peak resident memory of a fresh Python process that runs `code`."""
    # VmHWM starts afresh in a new program, where ru_maxrss would keep the peak of the process that started it.
    report = "\nprint(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"
    done = subprocess.run([sys.executable, "-c", code + report], check=True, capture_output=True, text=True)
    return int(done.stdout.split()[-1]) / 1024


def corpus() -> Path | None:
    """The folder of public puzzles, without which some rows are left out."""
    folder = os.environ.get("PUZZLEKIT_CORPUS")
    return Path(folder) if folder else None
