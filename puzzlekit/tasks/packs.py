"""Many generated puzzles from one seed. Each has a seed of its own, so they can be made in any order or process."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from itertools import count
from typing import Any, NamedTuple

from puzzlekit.errors import Undecided
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.tasks.generating import FRESH_SEEDS, Generated, generate

REMEMBERED = 200_000
"""The latest puzzles that a new one must differ from, so that memory is bounded."""
PATIENCE = 100
"""Repeats in a row after which the size is taken to have no more puzzles."""


class Failure(NamedTuple):
    seed: int
    error: Undecided


def seeds(first: int) -> Iterator[int]:
    """They are far apart, so that packs from neighbouring seeds share no puzzle."""
    return count(first, FRESH_SEEDS)


def try_seed(
    kind: type[Puzzle], difficulty: Difficulty | None, timeout: float | None, options: Mapping[str, Any], seed: int
) -> Generated | Failure:
    try:
        return generate(kind, difficulty=difficulty, seed=seed, timeout=timeout, **options)
    except Undecided as error:
        return Failure(seed, error)


def without_repeats(made: Iterable[Generated | Failure]) -> Iterator[tuple[Generated | Failure, bool]]:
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
