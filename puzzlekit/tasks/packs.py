"""Many generated puzzles from one seed. Each has a seed of its own, so they can be made in any order or process."""

import itertools
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple, TypeAlias

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.generating.proposals import generating_options
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.tasks.arguments import whole_number
from puzzlekit.tasks.generating import FRESH_SEEDS, Generated, generate, settled_seed
from puzzlekit.tasks.loading import Name, class_of
from puzzlekit.tasks.parallel.executors import check_workers, executor

REMEMBERED = 200_000
"""The latest puzzles that a new one must differ from, so that memory is bounded."""
PATIENCE = 100
"""Repeats in a row after which the size is taken to have no more puzzles."""


class Failure(NamedTuple):
    seed: int
    error: Undecided


Made: TypeAlias = Generated | Failure
Outcomes: TypeAlias = Generator[tuple[Made, bool], None, None]
Maker: TypeAlias = Callable[[Iterator[int]], Iterable[Made]]
"""Gives what each of some seeds comes to, in order."""


def generate_pack(
    kind: type[Puzzle] | Name,
    count: int,
    /,
    *,
    difficulty: Difficulty | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    **options: Any,
) -> Iterator[Generated]:
    """Yield `count` new puzzles, which all differ unless the size has too few. `timeout` is for each puzzle.

    The same `seed` gives the same pack, whatever the `jobs` or the `cluster`, which are as for `batch`.
    A puzzle that cannot be made raises `Undecided` in its turn.
    """
    cls = class_of(kind)
    workers: dict[str, Any] = {"jobs": jobs, "cluster": cluster}
    options |= {name: workers.pop(name) for name in generating_options(cls) if name in workers}  # the plugin's own
    jobs, cluster = 1 if workers.get("jobs") is None else workers["jobs"], workers.get("cluster")
    check_workers(jobs, cluster)
    Deadline(timeout)  # which refuses a bad one before any worker starts
    count = whole_number(count, 0, "a pack's count is a whole number from 0 up")
    pack = Pack(
        cls, count, settled_seed(seed), {"difficulty": difficulty, "timeout": timeout, **options}, jobs, cluster
    )
    return _raising(pack.outcomes())


@dataclass(frozen=True)
class Pack:
    kind: type[Puzzle]
    count: int
    first_seed: int
    arguments: Mapping[str, Any]
    """What `generate` is called with, besides a seed."""
    jobs: int = 1
    cluster: str | None = None

    def outcomes(self, log: Callable[[int, Maker], Iterable[Made]] | None = None) -> Outcomes:
        """Each puzzle or failure, with whether it repeats an earlier puzzle.

        A `log` is given the first seed and a maker, and may replay what it has saved before it calls the maker.
        """
        with executor(self.jobs if self.count > 1 else 1, self.cluster, self.kind) as workers:
            make = partial(workers.map, partial(_try_seed, self.kind, self.arguments))
            made = log(self.first_seed, make) if log else make(seeds(self.first_seed))
            for _, outcome in zip(range(self.count), without_repeats(made), strict=False):
                yield outcome


def seeds(first: int) -> Iterator[int]:
    """They are far apart, so that packs from neighbouring seeds share no puzzle."""
    return itertools.count(first, FRESH_SEEDS)


def _try_seed(kind: type[Puzzle], arguments: Mapping[str, Any], seed: int) -> Made:
    try:
        return generate(kind, seed=seed, **arguments)
    except Undecided as error:
        return Failure(seed, error)


def _raising(outcomes: Outcomes) -> Iterator[Generated]:
    with closing(outcomes):
        for made, _ in outcomes:
            if isinstance(made, Failure):
                raise made.error
            yield made


def without_repeats(made: Iterable[Made]) -> Iterator[tuple[Made, bool]]:
    """Skip repeats for as long as new puzzles still come. Each that is left comes with whether it is a repeat."""
    seen, skipped = OrderedDict[bytes, None](), 0
    for each in made:
        if isinstance(each, Failure):
            yield each, False
        elif (key := blake2b(each.text.encode(), digest_size=12).digest()) not in seen:
            seen[key], skipped = None, 0 if skipped < PATIENCE else skipped
            if len(seen) > REMEMBERED:
                seen.popitem(last=False)
            yield each, False
        elif (skipped := skipped + 1) > PATIENCE:
            yield each, True
