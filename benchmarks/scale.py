"""Time and peak memory of a whole command at about ten times the usual size, beside the same at the usual size. A
pencil puzzle has ten times the cells, or is at its limit, and is a generator's first proposal less 40% of its givens.
A time is the better of two runs.
About 130 MB and half a second of a large job is Numba, which a small one never loads."""

import dataclasses
import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import puzzlekit
from benchmarks.timing import Figure, peak_megabytes
from puzzlekit import registry
from puzzlekit.generating.proposals import Proposer
from puzzlekit.tasks.loading import class_of

SIDES = {
    "akari": (10, 32),
    "binairo": (8, 26),
    "futoshiki": (5, 16),
    "hashi": (10, 32),
    "hitori": (8, 25),
    "kakuro": (8, 25),
    "kenken": (6, 16),
    "nonogram": (15, 48),
    "skyscrapers": (5, 16),
    "slitherlink": (7, 22),
    "star-battle": (8, 25),
    "sudoku": (9, 25),
    "masyu": (10, 32),
    "shikaku": (10, 32),
    "suguru": (8, 25),
    "tapa": (10, 32),
    "tents": (10, 32),
}


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _pair("`run lights-out`, 50×50", "5×5", *(["run", "lights-out", "--n", n] for n in ("50", "5")))
        yield from _pair("`run queens`, 80×80", "8×8", *(["run", "queens", "--n", n] for n in ("80", "8")))
        sums = ("+".join(["SEND+MORE"] * k) + "=" + "+".join(["MONEY"] * k) for k in (10, 1))
        yield from _pair("`check alphametic`, 30 words", "3 words", *(["check", "alphametic", each] for each in sums))
        systems = (["linsolve", _system(folder, n), "--mod", "7"] for n in (500, 50))
        yield from _pair("`linsolve --mod 7`, 500 unknowns", "50 unknowns", *systems)
        for kind, (usual, large) in SIDES.items():
            commands = (["check", kind, _puzzle(folder, kind, n=n)] for n in (large, usual))
            yield from _pair(f"`check {kind}`, {large}×{large}", f"{usual}×{usual}", *commands)
        marked = (["check", "sudoku", _puzzle(folder, "sudoku", n=n, with_="thermo,kropki")] for n in (25, 9))
        yield from _pair("`check sudoku` with thermometers and dots, 25×25", "9×9", *marked)
        grids = (_puzzle(folder, "logic-grid", n=n, categories=categories) for n, categories in ((7, 6), (4, 4)))
        commands = (["check", "logic-grid", each] for each in grids)
        yield from _pair("`check logic-grid`, 6 categories of 7", "4 of 4", *commands)


def _pair(work: str, peer: str, large: list[str], usual: list[str]) -> Iterator[Figure]:
    ours, theirs = (min(_cost(command), _cost(command)) for command in (large, usual))
    family = "Linear systems" if large[0] == "linsolve" else registry.family(class_of(large[1]))[0].capitalize()
    yield Figure(work, ours[0], peer, theirs[0], family=family)
    yield Figure(f"{work}, memory", ours[1], peer, theirs[1], unit="MB", family=f"{family} by memory")


def _cost(command: list[str]) -> tuple[float, float]:
    """The seconds and the megabytes of one run."""
    start = time.perf_counter()
    megabytes = peak_megabytes(f"from puzzlekit.cli import main\nassert main({command!r}) in (0, 1)")
    return time.perf_counter() - start, megabytes


def _system(folder: Path, n: int) -> str:
    np.savetxt(path := folder / f"system-{n}.txt", np.random.default_rng(1).integers(7, size=(n, n + 1)), fmt="%d")
    return str(path)


def _puzzle(folder: Path, kind: str, **options: int | str) -> str:
    propose, chance = Proposer(class_of(kind), options), puzzlekit.Chance(1)
    puzzle = next(filter(None, (propose(chance, "easy") for _ in itertools.count()))).puzzle
    if givens := getattr(puzzle, "givens", ()):
        puzzle = dataclasses.replace(puzzle, givens=tuple(sorted(chance.shuffled(givens)[: len(givens) * 6 // 10])))
    (path := folder / f"{kind}-{options['n']}.txt").write_text(puzzlekit.convert(puzzle), encoding="utf-8")
    return str(path)
