"""Proving published puzzles unique with `auto`, in processor time, model building included. The peer is CP-SAT with one
worker on the same rules. Each row sums over the kinds of one family, and takes from each kind the puzzle whose number
of cells is nearest to the size shown. A puzzle that is not done in five seconds counts as five seconds.

The puzzles are in the corpus, as `kinds/NAME.jsonl`.
"""

import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from importlib import metadata
from typing import Any, NamedTuple

import puzzlekit
from benchmarks.timing import Figure, corpus
from puzzlekit import PencilPuzzle, registry
from puzzlekit.kernels import pinned
from puzzlekit.numerals import spoken_seconds
from puzzlekit.puzzle.declaring import declared

SIZES = {"10×10": 100, "14×24": 336}
PEER_SECONDS, PROOF_SECONDS, GENERATING_SECONDS, SEEDS = 5, 10, 30, 3
SURVEY = f"""
The next table takes every published puzzle of those kinds. It gives how many are proved unique, or shown to have a
second solution, within {PROOF_SECONDS} s. A kind's time to prove is the median over its puzzles of 10×10, or of the
nearest size that there is. Its time to generate is the median over {SEEDS} seeds at each level that it can reach, at
its usual size. Each is given for the median kind of the family, and for the slowest.

| family | proved | kinds with a puzzle left | to prove | to generate |
|---|---:|---|---|---|"""


class Survey(NamedTuple):
    """How one kind fares. One with no published puzzles has no time to prove."""

    name: str
    proved: int
    published: int
    proving: float | None
    generating: float


def measure() -> Iterator[Figure]:
    families = defaultdict(list)
    for kind in kinds():
        families[registry.family(kind)[0]] += filter(None, [_published(kind)])
    with pinned("compiled"):
        for family, collections in sorted(families.items()):
            for size, cells in SIZES.items() if collections else ():
                sample = [_nearest(puzzles, cells)[0] for puzzles in collections]
                for backend in "auto", "sat", "cpsat":
                    _seconds(sample[0], backend, 1)
                ours, theirs = (sum(_seconds(each, on, PEER_SECONDS) for each in sample) for on in ("auto", "cpsat"))
                work = f"Prove unique: {family}, {len(sample)} kinds, {size}"
                yield Figure(work, ours, "CP-SAT, one worker", theirs, target=1 / 3)


def notes() -> list[str]:
    if not corpus():
        return []
    families = defaultdict(list)
    for kind in kinds():
        families[registry.family(kind)[0]].append(survey := surveyed(kind))
        print(survey, flush=True)
    return [SURVEY, *(_summed_up(family, surveys) for family, surveys in sorted(families.items()))]


def kinds() -> list[type[PencilPuzzle]]:
    """The pencil puzzles that the other tables leave out."""
    later = metadata.entry_points(group=registry.REPLACEABLE).names
    return [kind for name, kind in registry.puzzles().items() if name in later and issubclass(kind, PencilPuzzle)]


def surveyed(kind: type[PencilPuzzle]) -> Survey:
    puzzles = _published(kind)
    with pinned("compiled"):
        for backend in "auto", "sat":
            _seconds(kind.example(), backend, PROOF_SECONDS)
        times = {puzzle: _seconds(puzzle, "auto", PROOF_SECONDS) for puzzle in puzzles}
        generating = [_generating(kind, level, seed) for level in kind.generated_levels for seed in range(SEEDS)]
    proving = statistics.median(times[each] for each in _nearest(puzzles, 100)) if puzzles else None
    proved = sum(times[each] < PROOF_SECONDS for each in puzzles)
    return Survey(kind.name, proved, len(puzzles), proving, statistics.median(generating))


def _summed_up(family: str, surveys: list[Survey]) -> str:
    proved = f"{sum(each.proved for each in surveys)} of {sum(each.published for each in surveys)}"
    left = [f"{each.name} ({each.proved} of {each.published})" for each in surveys if each.proved < each.published]
    proving = _spread({each.name: each.proving for each in surveys if each.proving is not None})
    generating = _spread({each.name: each.generating for each in surveys})
    return f"| {family}, {len(surveys)} kinds | {proved} | {', '.join(left)} | {proving} | {generating} |"


def _spread(times: dict[str, float]) -> str:
    slowest = max(times, key=times.__getitem__)
    return f"{spoken_seconds(statistics.median(times.values()))}; {slowest} {spoken_seconds(times[slowest])}"


def _published(kind: type[PencilPuzzle]) -> list[PencilPuzzle]:
    folder = corpus()
    if not folder or not (path := folder / "kinds" / f"{kind.name}.jsonl").exists():
        return []
    return [puzzlekit.load(kind, json.loads(line)["link"]) for line in path.read_text("utf-8").splitlines()]


def _nearest(puzzles: list[PencilPuzzle], cells: int) -> list[PencilPuzzle]:
    gaps = [abs(puzzle.grid.rows * puzzle.grid.cols - cells) for puzzle in puzzles]
    return [puzzle for puzzle, gap in zip(puzzles, gaps, strict=True) if gap == min(gaps)]


def _seconds(puzzle: PencilPuzzle, backend: str, limit: float) -> float:
    start = time.process_time()
    result = puzzlekit.check(declared(puzzle), backend, limit)  # a model of its own, so that nothing is cached
    return limit if result.status == "unknown" else time.process_time() - start


def _generating(kind: type[PencilPuzzle], level: Any, seed: int) -> float:
    """A seed that fails counts as the whole time limit."""
    start = time.process_time()
    try:
        puzzlekit.generate(kind, difficulty=level, seed=seed, timeout=GENERATING_SECONDS)
    except puzzlekit.Undecided:
        return GENERATING_SECONDS
    return time.process_time() - start
