"""A log of what each seed of a pack came to. A resumed pack is written afresh from it, and skips the same repeats."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from puzzlekit.cli.batches.checkpoint import Checkpoint
from puzzlekit.errors import Undecided
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks import packs
from puzzlekit.tasks.generating import Generated, OutOfAttempts
from puzzlekit.tasks.loading import load
from puzzlekit.tasks.packs import Made, Maker


def logged_and_new(checkpoint: Checkpoint, kind: type[Puzzle], first: int, make: Maker) -> Iterator[Made]:
    """What is in the log, and then what `make` gives for the seeds that are left."""
    logged, worth_keeping = 0, bool(checkpoint.state)
    with checkpoint.reading(), open(checkpoint.text, encoding="utf-8") as lines:
        first = int(checkpoint.state.get("seed", first))
        for line in lines:
            logged += 1
            yield _restored(kind, json.loads(line))
    for made in make(islice(packs.seeds(first), logged, None)):
        checkpoint.file.write(json.dumps(_entry(made)) + "\n")
        if worth_keeping := worth_keeping or isinstance(made, Generated):
            checkpoint.save({"seed": str(first)})
        yield made


def _entry(made: Made) -> dict[str, Any]:
    if isinstance(made, Generated):
        return made.to_json()
    return {"seed": str(made.seed), "error": str(made.error), "exhausted": isinstance(made.error, OutOfAttempts)}


def _restored(kind: type[Puzzle], entry: dict[str, Any]) -> Made:
    if "error" in entry:
        return packs.Failure(int(entry["seed"]), (OutOfAttempts if entry["exhausted"] else Undecided)(entry["error"]))
    solution = {name: np.array(values) for name, values in entry["solutions"][0].items()}
    return Generated(load(kind, entry["text"]), solution, entry["difficulty"], int(entry["seed"]), entry.get("changed"))
