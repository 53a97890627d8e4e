"""The median processor time to generate a puzzle at its usual size, beside Debian's sgt-puzzles. The kinds that are
not here are in [the table by family](#kinds-by-family)."""

import os
import resource
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from typing import Any

import puzzlekit
from benchmarks.timing import Figure
from puzzlekit import registry
from puzzlekit.kernels import pinned
from puzzlekit.tasks.generating import LEVELS

SEEDS = 15
AIM_SECONDS = 1.0
PEERS: dict[str, tuple[str, str]] = {
    "sudoku": ("solo", "3x3db 3x3di 3x3da"),
    "sudoku --diagonal": ("solo", "3x3xdb 3x3xdi 3x3xda"),
    "sudoku --jigsaw": ("solo", "9jdb 9jdi 9jda"),
    "sudoku --killer": ("solo", "3x3ka 3x3ka 3x3ka"),
    "futoshiki": ("unequal", "5de 5dk 5dx"),
    "futoshiki --adjacent": ("unequal", "5ade 5adk 5adx"),
    "skyscrapers": ("towers", "5de 5dh 5dx"),
    "kenken": ("keen", "6de 6dn 6dh"),
    "akari": ("lightup", "10x10b20s2d0 10x10b20s2d1 10x10b20s2d2"),
    "slitherlink": ("loopy", "7x7t0de 7x7t0dn 7x7t0dh"),
    "hitori": ("singles", "8x8de 8x8dk 8x8dk"),
    "hashi": ("bridges", "10x10i30e10m2d0 10x10i30e10m2d1 10x10i30e10m2d2"),
    "binairo": ("unruly", "8x8dt 8x8de 8x8dn"),
    "nonogram": ("pattern", "15x15 15x15 15x15"),
    "lights-out": ("flip", "5x5c 5x5c 5x5c"),
}
"""Tatham's game, and its settings that are nearest to easy, medium and hard."""
ALONE = ("kakuro", "star-battle", "queens", "fill-in", "alphametic")
TARGETS = {("sudoku", "hard"): 3.0}
WORDS = """
one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty seventy eighty ninety
send more money base ball games cross roads danger eat that apple north south east west earth air fire water nature
sun moon star stars night light rain snow storm stone tree trees green grass rose seed tea sea lake river shore
"""


def measure() -> Iterator[Figure]:
    for title in (*PEERS, *ALONE):
        kind, *flags = title.split(" --")
        options: dict[str, Any] = {"words": " ".join(WORDS.split())} if kind == "alphametic" else {}
        options |= dict.fromkeys(flags, True)
        for at, level in enumerate(LEVELS):
            work, ours = f"generate {title}, {level}", _ours(kind, level, options)
            family = registry.family(registry.puzzle_class(kind))[0].capitalize()
            if title in PEERS and (program := _program(PEERS[title][0])):
                settings = PEERS[title][1].split()[at]
                peer = f"{os.path.basename(program)} {settings}"
                yield Figure(work, ours, peer, _theirs(program, settings), TARGETS.get((title, level)), family=family)
            else:
                yield Figure(work, ours, "the aim", AIM_SECONDS, 1, family="Kinds that Tatham lacks")


def _ours(kind: str, level: Any, options: dict[str, Any]) -> float:
    times = []
    with pinned("compiled"):
        for seed in range(SEEDS + 1):
            start = time.process_time()
            puzzlekit.generate(kind, difficulty=level, seed=seed, **options)
            times.append(time.process_time() - start)
    return statistics.median(times[1:])  # the first warms up


def _program(game: str) -> str | None:
    return shutil.which(f"sgt-{game}", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def _theirs(program: str, settings: str) -> float:
    """Start-up is taken off. A run makes one puzzle, or as many as it takes to stand well clear of start-up."""
    start_up = statistics.median(_processor_seconds([program, "--version"]) for _ in range(5))
    each = 1
    while True:
        commands = ([program, "--generate", str(each), f"{settings}#{seed}"] for seed in range(7))
        if (run := statistics.median(map(_processor_seconds, commands))) > 3 * start_up:
            return (run - start_up) / each
        each *= 6


def _processor_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
