"""Proving a pencil puzzle unique, model building included, beside a plain CP-SAT model of it on one worker."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import puzzlekit
from benchmarks import pencil_peers
from benchmarks.timing import Figure, corpus, seconds
from puzzlekit.kernels import pinned
from puzzlekit.puzzle.declaring import declared

PEERS: dict[str, Callable[[Any], str]] = {
    "slitherlink": pencil_peers.slitherlink,
    "nonogram": pencil_peers.nonogram,
    "hitori": pencil_peers.hitori,
    "akari": pencil_peers.akari,
}
GENERATED = [
    ("slitherlink", "30x20t0de"),
    ("nonogram", "30x30"),
    ("hitori", "17x17de"),
    ("akari", "25x25b20s4d0"),
]
PUBLISHED = ["00016-knot", "00065-mum", "00436-petroglyph", "00529-swing"]


def measure() -> Iterator[Figure]:
    for title, puzzle in puzzles():
        ours, theirs = partial(_status, puzzle), partial(PEERS[puzzle.name], puzzle)
        with pinned("compiled"):
            if ours() != "unique" or theirs() != "unique":
                raise AssertionError(f"{title} should have one solution")
            times = seconds(ours, warm_up=False), seconds(theirs, repeat=3, warm_up=False)
        yield Figure(f"Prove unique: {title}", times[0], "CP-SAT, one worker", times[1], target=1 / 3)


def puzzles() -> Iterator[tuple[str, Any]]:
    """Those of Simon Tatham's generators, if they are installed, and large nonograms from the corpus."""
    for kind, params in GENERATED:
        game = type(puzzlekit.load(kind)).tatham
        if program := shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games"):
            made = subprocess.run(
                [program, "--generate", "1", f"{params}#1"], check=True, capture_output=True, text=True
            )
            puzzle: Any = puzzlekit.load(kind, made.stdout)
            yield f"{kind} {puzzle.rows}×{puzzle.cols}", puzzle
    if folder := corpus():
        for name in PUBLISHED:
            puzzle = puzzlekit.load("nonogram", (folder / "nonogram" / f"webpbn-{name}.non").read_text("utf-8"))
            yield f"nonogram {puzzle.rows}×{puzzle.cols}, {name.partition('-')[2].title()}", puzzle


def _status(puzzle: puzzlekit.Puzzle) -> str:
    return puzzlekit.check(declared(puzzle)).status  # a model of its own, so that nothing is found in a cache
