"""The processor time of hints, and how well grades agree with others', on puzzles from Debian's sgt-puzzles.

`python -m benchmarks.reasoning` prints only the rank correlations. With `splits`, it counts the published puzzles that
need a case split.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np
from scipy.stats import spearmanr

import puzzlekit
from benchmarks.timing import Figure, corpus
from puzzlekit.kernels import pinned

LEVELS = {
    "sudoku": ("solo", "3x3dt 3x3db 3x3di 3x3da 3x3de 3x3du"),
    "kenken": ("keen", "6de 6dn 6dh 6dx 6du"),
    "akari": ("lightup", "10x10b20s2d0 10x10b20s2d1 10x10b20s2d2"),
    "slitherlink": ("loopy", "7x7t0de 7x7t0dn 7x7t0dt 7x7t0dh"),
    "futoshiki": ("unequal", "5dt 5de 5dk 5dx 5dr"),
    "skyscrapers": ("towers", "5de 5dh 5dx 5du"),
    "hitori": ("singles", "8x8de 8x8dk"),
    "hashi": ("bridges", "10x10i30e10m2d0 10x10i30e10m2d1 10x10i30e10m2d2"),
    "binairo": ("unruly", "10x10dt 10x10de 10x10dn"),
    "masyu": ("pearl", "8x8de 8x8dt"),
    "tents": ("tents", "10x10de 10x10dt"),
    "slant": ("slant", "8x8de 8x8dh"),
    "galaxies": ("galaxies", "7x7dn 7x7du"),
    "nonogram": ("pattern", "15x15"),
}
"""For each puzzle, Tatham's game and its levels from the easiest."""
SEED = "report"
"""The depths and the bands were chosen on another."""
HINT_SECONDS = 0.2
SAMPLED, GRADE_SECONDS = 20, 10
TECHNIQUES = {"n1": 0, "h1": 1, "lc1": 2, "n2": 3, "h2": 3, "n3": 4, "bf2": 5, "xy": 6, "xyc": 7}
"""Naked and hidden singles, locked candidates, pairs, triples, X-wing, XY-wing and XY-chain."""


def measure() -> Iterator[Figure]:
    with pinned("compiled"):
        for name in LEVELS:
            if puzzles := [puzzle for level in tatham(name, 2) for puzzle in level]:
                times = [seconds for puzzle in puzzles for seconds in hint_times(puzzle)]
                yield Figure(
                    f"{name}: 95 in 100 hints",
                    float(np.percentile(times, 95)),
                    "the aim",
                    HINT_SECONDS,
                    1,
                    family="Hints",
                )


def tatham(name: str, count: int) -> list[list[puzzlekit.Puzzle]]:
    """Some puzzles of each level, or no levels if the game is not installed."""
    game, levels = LEVELS[name]
    if not (program := shutil.which(f"sgt-{game}", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))):
        return []
    commands = ([program, "--generate", str(count), f"{level}#{SEED}"] for level in levels.split())
    outputs = (subprocess.run(command, check=True, capture_output=True, text=True).stdout for command in commands)
    return [[puzzlekit.load(name, line) for line in output.split()] for output in outputs]


def hint_times(puzzle: puzzlekit.Puzzle) -> Iterator[float]:
    """Of every hint that a player gets who does only what the hints say."""
    solution = puzzlekit.solve(puzzle).solution
    assert solution is not None
    answer = {name: np.full(values.shape, None) for name, values in solution.items()}
    while True:
        start = time.process_time()
        steps = puzzlekit.hint(puzzle, answer).steps
        yield time.process_time() - start
        if not steps:
            return
        for array, index, op, value in (fact for step in steps for fact in step.facts):
            if op == "=":
                answer[array][index] = value


def correlations() -> Iterator[tuple[str, int, float]]:
    """Spearman's, between our scores and each other scale, with the number of puzzles."""
    for name in LEVELS:
        if len(levels := tatham(name, 25)) > 1:
            ranked = [(rank, puzzle) for rank, level in enumerate(levels) for puzzle in level]
            yield _correlation(f"{name}, Tatham's levels", ranked)
    if folder := corpus():
        lines = [line.split() for line in (folder / "sudoku/by-technique.txt").read_text().splitlines()]
        needing = [(TECHNIQUES[used], puzzlekit.load("sudoku", text)) for text, used in lines]
        yield _correlation("sudoku, by technique", needing)
        lines = [line.split() for line in (folder / "sudoku/rated.txt").read_text().splitlines()]
        rated = [(float(rating), puzzlekit.load("sudoku", text)) for _, text, rating in lines]
        # The order of the techniques was tuned on the first line of every two.
        yield _correlation("sudoku, Sukaku Explainer", rated[1::2])


def _correlation(scale: str, ranked: list[tuple[float, puzzlekit.Puzzle]]) -> tuple[str, int, float]:
    scores = [puzzlekit.grade(puzzle).score for _, puzzle in ranked]
    return scale, len(ranked), float(spearmanr([rank for rank, _ in ranked], scores).statistic)


def splits() -> Iterator[tuple[str, int, int, int]]:
    """For each kind: its published 10×10 puzzles, those that need every way of a rule, and those that need more."""
    folder = corpus()
    for path in sorted(folder.glob("kinds/*.jsonl")) if folder else ():
        links = [link for line in path.read_text().splitlines() if "/10/10/" in (link := json.loads(line)["link"])]
        needs = [puzzlekit.grade(puzzlekit.load(path.stem, link), GRADE_SECONDS).technique for link in links[:SAMPLED]]
        if needs:
            yield path.stem, len(needs), needs.count("every-way"), needs.count("case-split") + needs.count(None)


def notes() -> list[str]:
    """The grades' table, for the page."""
    lines = ["", "Spearman's rank correlation of `grade` with other scales, on puzzles that it was not tuned on:", ""]
    lines += ["| scale | puzzles | rank correlation |", "|---|---:|---:|"]
    return lines + ["| {} | {} | {:.2f} |".format(*row) for row in correlations()]


if __name__ == "__main__":
    with pinned("compiled"):
        if sys.argv[1:] == ["splits"]:
            for row in splits():
                print("{:15} {:3} puzzles {:3} every-way {:3} case-split or out of time".format(*row), flush=True)
        else:
            print(*notes()[1:], sep="\n")
