"""Proving published puzzles unique, model building included, beside the same rules on CP-SAT with one worker. Each row
is the median processor time of up to three puzzles of one kind, evenly spaced among those of that size in the corpus.
A puzzle that is not done in ten seconds counts as ten seconds.

The puzzles are in the corpus, as `kinds/NAME.jsonl`.
"""

import json
import statistics
import time
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import puzzlekit
from benchmarks.timing import Figure, corpus
from puzzlekit.kernels import pinned
from puzzlekit.puzzle.declaring import declared
from puzzlekit.registry import REPLACEABLE

SIZES = {"10×10": range(100, 101), "about 14×24": range(220, 401), "about 20×36": range(600, 901)}
"""Each size, as a range of numbers of cells."""
SAMPLE, SECONDS = 3, 10


def measure() -> Iterator[Figure]:
    folder = corpus()
    for kind in sorted(metadata.entry_points(group=REPLACEABLE).names) if folder else ():
        if folder and (path := folder / "kinds" / f"{kind}.jsonl").exists():
            yield from _of_kind(kind, path)


def _of_kind(kind: str, path: Path) -> Iterator[Figure]:
    puzzles: list[Any] = [
        puzzlekit.load(kind, json.loads(line)["link"]) for line in path.read_text("utf-8").splitlines()
    ]
    with pinned("compiled"):
        for backend in "auto", "sat", "cpsat":
            _seconds(puzzlekit.load(kind), backend)
        for size, areas in SIZES.items():
            if fitting := [puzzle for puzzle in puzzles if puzzle.rows * puzzle.cols in areas]:
                sample = fitting[:: max(len(fitting) // SAMPLE, 1)][:SAMPLE]
                ours, theirs = (statistics.median(_seconds(each, on) for each in sample) for on in ("auto", "cpsat"))
                yield Figure(f"Prove unique: {kind}, {size}", ours, "CP-SAT, one worker", theirs, target=1 / 3)


def _seconds(puzzle: puzzlekit.Puzzle, backend: str) -> float:
    start = time.process_time()
    result = puzzlekit.check(declared(puzzle), backend, SECONDS)  # a model of its own, so that nothing is cached
    return SECONDS if result.status == "unknown" else time.process_time() - start
