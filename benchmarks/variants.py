"""Proving published 9×9 variant sudokus unique, model building included, beside Interactive Sudoku Solver in Node. Then
generating them, as the median of five seeds. All are processor times.

The puzzles are in the corpus, as `sudoku/variants.jsonl`. The peer is a checkout of sigh/Interactive-Sudoku-Solver in
the folder that `INTERACTIVE_SUDOKU_SOLVER` names. Without it, only the rows beside the aims are measured.
"""

import json
import logging
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import puzzlekit
from benchmarks.timing import Figure, corpus
from puzzlekit.kernels import pinned
from puzzlekit.puzzle.declaring import declared
from puzzlekit_plugins.numbers.sudoku.variants import marked
from puzzlekit_plugins.numbers.sudoku.variants.entries import names

PEER = "Interactive Sudoku Solver"
GENERATED = [
    *(("thermo,arrow", level) for level in ("easy", "medium", "hard")),
    *((rules, "medium") for rules in ("kropki", "renban,whisper", "cage,little-killer", "sandwich", "samurai")),
    ("skyscraper", "hard"),
]
ON_CELLS = {
    "thermo": "Thermo",
    "arrow": "Arrow",
    "between": "Between",
    "renban": "Renban",
    "zipper": "Zipper",
    "region-sum": "RegionSumLine",
    "white-dot": "WhiteDot",
    "black-dot": "BlackDot",
    "x": "X",
    "v": "V",
    "anti-king": "AntiKing",
    "disjoint-groups": "DisjointSets",
    "negative-xv": "StrictXV",
}
"""The peer's names for the rules that take only their cells."""
DRIVER = """
const from = (path) => import(`${process.argv[1]}/${path}`);
(await from("tests/helpers/test_env.js")).ensureGlobalEnvironment();
const { SudokuConstraint: rules } = await from("js/sudoku_constraint.js");
const { SimpleSolver } = await from("js/sandbox/simple_solver.js");
const notTwice = rules.Pair.fnToKey((a, b) => a !== 2 * b && b !== 2 * a, 9);
const made = ([name, ...rest]) =>
  name === "NotTwice" ? new rules.Pair(notTwice, "", ...rest) : new rules[name](...rest);
const prove = (puzzle) => {
  const start = process.cpuUsage();
  const solution = new SimpleSolver().uniqueSolution(puzzle.map(made));
  const { user, system } = process.cpuUsage(start);
  return [(user + system) / 1e6, String(solution)];
};
const puzzles = JSON.parse(process.argv[2]);
console.log(JSON.stringify([0, 1, 2, 3].map(() => puzzles.map(prove)).slice(1)));
"""
"""It proves them all four times, and the first only warms it up."""


def measure() -> Iterator[Figure]:
    logging.getLogger("puzzlekit").setLevel(logging.ERROR)
    with pinned("compiled"):
        if folder := corpus():
            yield from _proving(folder / "sudoku" / "variants.jsonl")
        puzzlekit.generate("sudoku", with_="thermo", seed=0)
        for rules, level in GENERATED:
            make = partial(puzzlekit.generate, "sudoku", with_=rules, difficulty=level)
            median = statistics.median(_seconds(partial(make, seed=seed)) for seed in range(5))
            yield Figure(f"sudoku --with {rules}, {level}", median, "the aim", 3, 1, family="Generating")


def _proving(path: Path) -> Iterator[Figure]:
    every = map(json.loads, path.read_text("utf-8").splitlines())
    records = [record for record in every if len(record["solution"]) == 81]
    puzzles = [puzzlekit.load(record["link"]) for record in records]
    rounds = [[_seconds(partial(_prove, puzzle)) for puzzle in puzzles] for _ in range(4)][1:]
    ours = list(map(statistics.median, zip(*rounds, strict=True)))
    work = f"Prove a variant sudoku unique: the {{}} of {len(ours)}".format
    yield Figure(work("median"), statistics.median(ours), "the aim", 0.1, target=1)
    yield Figure(work("slowest"), max(ours), "the aim", 2, target=1)
    if peer := os.environ.get("INTERACTIVE_SUDOKU_SOLVER"):
        stated = json.dumps([list(_for_the_peer(puzzle)) for puzzle in puzzles])
        command = ["node", "--input-type=module", "-e", DRIVER, str(Path(peer).resolve()), stated]
        rounds = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
        assert [solution for _, solution in rounds[0]] == [record["solution"] for record in records]
        theirs = [statistics.median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True)]
        yield Figure(work("median"), statistics.median(ours), PEER, statistics.median(theirs))
        yield Figure(work("slowest"), max(ours), PEER, max(theirs))


def _prove(puzzle: puzzlekit.Puzzle) -> None:
    assert puzzlekit.check(declared(puzzle)).status == "unique"  # a model of its own, so that nothing is cached


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _for_the_peer(puzzle: Any) -> Iterator[list[Any]]:
    """The name and the arguments of each constraint."""
    yield from (["Given", *names([cell]), number] for cell, number in puzzle.givens)
    yield from (["Diagonal", slope] for slope in (1, -1) if puzzle.diagonal)
    for rule in marked.placed(puzzle):
        cells, scope = names(rule.cells), names(rule.scope) if rule.cells else []
        match rule.name:
            case "odd" | "even":
                yield ["Given", *cells, *range(1 + (rule.name == "even"), 10, 2)]
            case "cage":
                yield ["Cage", *rule.numbers, *cells] if rule.numbers else ["AllDifferent", *cells]
            case "little-killer":
                yield ["Sum", *rule.numbers, *scope]
            case "maximum":
                yield from (["GreaterThan", scope[0], other] for other in scope[1:])
            case "quadruple":
                yield ["Quad", cells[0], *rule.numbers]
            case "column-indexer":
                yield ["Indexing", "C", *cells]
            case "skyscraper":
                (down, right), first = rule.steps[0], rule.scope[0]
                yield ["Skyscraper", f"C{first.col + 1},{down}" if down else f"R{first.row + 1},{right}", *rule.numbers]
            case "negative-ratio":
                yield from (["NotTwice", *names(pair)] for pair in rule.bare_edges())
            case name if rule.is_binding:
                yield [ON_CELLS[name], *cells]
