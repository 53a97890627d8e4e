"""How well `auto` chooses: its time beside that of the best single backend, on a spread of the bundled puzzles.
Then classic models and hard killer sudokus, one run each, beside the `cpsat` backend.
"""

import json
import math
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import puzzlekit
from benchmarks import classics, pencil
from benchmarks.timing import Figure, corpus
from puzzlekit.kernels import pinned
from puzzlekit.puzzle.declaring import declared

BACKENDS = ("elimination", "backtracking", "sat", "cpsat", "python-constraint")
CLASSIC_LIMIT = 15
"""The seconds after which the peer is stopped."""
Case = tuple[str, Callable[..., puzzlekit.Result], puzzlekit.Puzzle]


def measure() -> Iterator[Figure]:
    rows = []
    with pinned("compiled"):
        for backend in BACKENDS:  # pay for imports and compiling before any clock starts
            puzzlekit.solve(puzzlekit.load("lights-out", n=3), backend)
        for title, task, puzzle in spread():
            ours = best = _seconds(task, puzzle, "auto", 30)
            times = {}
            for backend in BACKENDS:
                times[backend] = _seconds(task, puzzle, backend, 1.5 * best + 0.01)
                best = min(best, times[backend])
            winner = min(times, key=times.__getitem__)
            rows.append(Figure(title, ours, winner, min(times[winner], 1.5 * ours + 0.01)))
    rows.sort(key=lambda row: row.ratio)
    tenth, worst = rows[math.ceil(0.9 * len(rows)) - 1], [row for row in rows if row.ours > 0.05][-1]
    yield Figure(
        f"`auto` at the 90th percentile of {len(rows)} jobs ({tenth.work})", tenth.ours, tenth.peer, tenth.theirs, 2
    )
    yield Figure(f"`auto` at its worst on a job over 50 ms ({worst.work})", worst.ours, worst.peer, worst.theirs, 10)
    with pinned("compiled"):
        for title, solver, declare in classics.cases():
            ours, theirs = (_once(solver, declare(), backend) for backend in ("auto", "cpsat"))
            yield Figure(title, ours, "cpsat" + ", stopped" * (theirs >= CLASSIC_LIMIT), theirs, 1)
        if folder := corpus():
            lines = (folder / "sudoku/hard-killers.txt").read_text().splitlines()
            killers = [puzzlekit.load("sudoku", line) for line in lines if line and not line.startswith("#")]
            ours_each, theirs_each = (
                [_once(puzzlekit.check, declared(each), backend) for each in killers] for backend in ("auto", "cpsat")
            )
            for name, pick in (("median", statistics.median), ("worst", max)):
                work = f"prove {len(killers)} hard killers unique, the {name}"
                yield Figure(work, pick(ours_each), f"cpsat, within {CLASSIC_LIMIT} s", pick(theirs_each), 1)


def _once(task: Callable[..., puzzlekit.Result], model: puzzlekit.Model, backend: str) -> float:
    start = time.perf_counter()
    task(model, backend, None if backend == "auto" else CLASSIC_LIMIT)
    return time.perf_counter() - start


def spread() -> Iterator[Case]:
    load, check = puzzlekit.load, puzzlekit.check
    for each in puzzlekit.installed()["puzzles"]:
        yield f"the {each['name']} example", check, load(each["name"])
    yield "count 10 queens", puzzlekit.count, load("queens", n=10)
    yield "solve 60 queens", puzzlekit.solve, load("queens", n=60)
    yield "fill an empty 16×16 sudoku", puzzlekit.solve, load("sudoku", n=16)
    yield "fill an empty 25×25 sudoku", puzzlekit.solve, load("sudoku", n=25)
    yield "count loops on 4×4", puzzlekit.count, load("slitherlink", n=4)
    yield "count ???+???=???", puzzlekit.count, load("fill-in", "???+???=???")
    yield "Lights Out 30×30 mod 3", puzzlekit.count, load("lights-out", n=30, mod=3)
    yield from ((title, check, puzzle) for title, puzzle in pencil.puzzles())
    if folder := corpus():
        for path in sorted(folder.glob("tatham/*.jsonl")):
            for record in _records(path)[4::10]:
                yield f"{path.stem} {record['id'].partition(':')[0]}", check, load(path.stem, record["id"])
        for number, record in enumerate(_records(folder / "puzzlink/published.jsonl")[::4]):
            yield f"published {record['puzzle']} {number + 1}", check, load(record["puzzle"], record["url"])
        for name in ("00023-edge", "00027-bucks", "06574-forever"):
            yield (
                f"nonogram {name[6:]}",
                check,
                load("nonogram", (folder / f"nonogram/webpbn-{name}.non").read_text("utf-8")),
            )
        for line in (folder / "sudoku/top95.txt").read_text().split()[:3]:
            yield "a hard sudoku", check, load("sudoku", line)
        for line in (folder / "alphametic/unique.txt").read_text("utf-8").splitlines()[::4]:
            if "=" in line and not line.startswith("#"):
                yield line[:30], check, load("alphametic", line)


def _records(path: Any) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _seconds(task: Callable[..., puzzlekit.Result], puzzle: puzzlekit.Puzzle, backend: str, limit: float) -> float:
    """The least of three runs, each with a model of its own, or infinity if it cannot finish within the limit."""
    best = math.inf
    with suppress(puzzlekit.Unsupported):
        for _ in range(3):
            start = time.perf_counter()
            if task(declared(puzzle), backend, limit).stopped:
                break
            best = min(best, time.perf_counter() - start)
    return best
