"""Whole commands on many puzzles and on two cores, with start-up, reading, verifying and writing included."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.search import sudoku_directly
from benchmarks.timing import Figure, corpus, peak_megabytes, seconds

PUZZLES = 44_000
PEER_PUZZLES = 500
QUEENS = 15, 2_279_184
TWO_CORES = 1 / 1.7


def measure() -> Iterator[Figure]:
    command("count", "queens", "--n", "12")  # so that the search is compiled
    if folder := corpus():
        lines = (folder / "sudoku" / "17-clue.txt").read_text().splitlines()
        with tempfile.TemporaryDirectory() as scratch:
            yield from sudokus([line for line in lines if not line.startswith("#")], Path(scratch))
    one, two = (seconds(lambda jobs=jobs: queens(jobs), repeat=1, warm_up=False) for jobs in "12")
    yield Figure(f"count {QUEENS[0]} queens with `--jobs 2`", two, "one job", one, TWO_CORES)


def sudokus(boards: list[str], scratch: Path) -> Iterator[Figure]:
    grids = [np.array(list(map(int, board[:81].replace(".", "0")))) for board in boards[:: len(boards) // PEER_PUZZLES]]
    runs, peers = [], []
    for _ in range(3):  # in turn, so that both meet the same load on the machine
        start = time.process_time()
        assert set(map(sudoku_directly, grids)) == {1}
        peers.append((time.process_time() - start) / len(grids))
        before = children_seconds()
        runs.append((*checked(boards, PUZZLES, "1", scratch), children_seconds() - before))
    one, memory, processor = map(statistics.median, zip(*runs, strict=True))
    two = statistics.median(checked(boards, PUZZLES, "2", scratch)[0] for _ in range(3))
    work = f"check {PUZZLES:,} 17-clue sudokus"
    yield Figure(f"{work}, processor time for each", processor / PUZZLES, "CP-SAT", statistics.median(peers), 1 / 50)
    yield Figure(f"{work} with `--jobs 2`", two, "one job", one, TWO_CORES)
    longer, more = checked(boards, 10 * PUZZLES, "1", scratch)
    yield Figure("check ten times as many", longer, f"{PUZZLES:,}", one, 11)
    yield Figure("peak memory for ten times as many", more, f"{PUZZLES:,}", memory, 1.05, "MB")


def checked(boards: list[str], count: int, jobs: str, scratch: Path) -> tuple[float, float]:
    """The seconds and the megabytes of one command, whose status 0 says that every puzzle is unique."""
    source, output = scratch / "puzzles.txt", scratch / "results.jsonl"
    source.write_text("\n".join(boards[number % len(boards)] for number in range(count)))
    args = ["check", "sudoku", str(source), "--jobs", jobs, "-o", str(output)]
    start = time.perf_counter()
    memory = peak_megabytes(
        f"import sys\nfrom puzzlekit.cli import script\nsys.argv[1:] = {args}\nassert script() == 0"
    )
    spent = time.perf_counter() - start
    with output.open() as results:
        assert sum(1 for _ in results) == count
    output.unlink()
    return spent, memory


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def queens(jobs: str) -> None:
    n, count = QUEENS
    assert command("count", "queens", "--n", str(n), "--jobs", jobs).startswith(f"{count:,} solutions")


def command(*args: str) -> str:
    return subprocess.run([sys.executable, "-m", "puzzlekit", *args], check=True, capture_output=True, text=True).stdout
