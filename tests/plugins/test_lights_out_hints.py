import itertools
import json
import re
from dataclasses import replace

import numpy as np
import pytest

import puzzlekit as pk

VARIANTS = [
    {"rows": 2, "cols": 3},
    {"n": 3, "torus": True},
    {"n": 2, "mod": 4},
    {"rows": 2, "cols": 3, "mod": 3, "pattern": "square"},
    {"n": 3, "target": "010/111/010"},
    {"n": 2, "buttons": "A: 1 2; B: 2 3; C: 3 4; D: 1 4"},
]


def effects(puzzle):
    """A column for each button."""
    matrix = puzzle.matrix()
    entries = matrix.sparse() if hasattr(matrix, "sparse") else matrix
    dense = np.zeros(entries.shape, int)
    np.add.at(dense, (entries.rows, entries.cols), entries.values)
    return dense


@pytest.mark.parametrize("options", VARIANTS)
def test_hints_finish_any_position_in_the_fewest_presses(options):
    random, blank = np.random.default_rng(1), pk.load("lights-out", **options)
    matrix, mod = effects(blank), blank.mod
    ways = np.array(list(itertools.product(range(mod), repeat=matrix.shape[1])))
    for _ in range(6):
        puzzle = replace(blank, lights=random.integers(mod, size=blank.shape))
        made = random.integers(mod, size=len(puzzle.buttons) or puzzle.shape)
        finishing = ways[(((ways + made.ravel()) @ matrix.T - puzzle.needed().ravel()) % mod == 0).all(axis=1)]
        told = pk.hint(puzzle, {"presses": made})
        assert (told.status, bool(told.conflict)) == (("solved", False) if len(finishing) else ("unsolvable", True))
        spent = 0
        while told.steps:
            ((_, index, _, value),) = told.steps[0].facts
            spent, made[index] = spent + (value - made[index]) % mod, value
            told = pk.hint(puzzle, {"presses": made})
        assert spent == min(finishing.sum(axis=1), default=0)


@pytest.mark.parametrize(("n", "mod", "lines"), [(5, 2, 7), (3, 3, 26), (6, 2, 63), (7, 2, 7), (14, 2, 14), (8, 3, 8)])
def test_each_line_of_the_chasing_table_clears_its_board(n, mod, lines):
    puzzle = pk.load("lights-out", n=n, mod=mod)
    puzzle = replace(puzzle, lights=np.zeros((n, n), int))
    table = [line.split() for line in pk.explain(puzzle).method if re.fullmatch(r" +\d+ +\d+", line)]
    assert len(table) == lines
    matrix = effects(puzzle)
    for last, first in table:
        lights, presses = np.array([0] * (n * n - n) + list(map(int, last))), np.array(list(map(int, first)))
        for row in range(n):
            lights = (lights + matrix[:, row * n : row * n + n] @ presses) % mod
            presses = -lights[row * n : row * n + n] % mod
        assert not lights.any()


@pytest.mark.parametrize("text", ["010/111/010", "mod: 3\n22~\n200", "1101\nbuttons:\nA: 1 2\nB: 2 3\nC: 3 4\nD: 4"])
def test_the_facts_of_hints_complete_an_undecided_answer(text):
    puzzle = pk.load("lights-out", text)
    made = np.full(len(puzzle.buttons) or puzzle.shape, None)
    while steps := pk.hint(puzzle, {"presses": made.tolist()}).steps:
        assert pk.check(puzzle, answer={"presses": made.tolist()}).status == "incomplete"
        for fact in steps[0].facts:
            made[fact.index] = fact.value
    assert pk.check(puzzle, answer={"presses": made.tolist()}).status == "correct"


def test_a_torus_cannot_be_chased():
    assert pk.explain(pk.load("lights-out", n=3, torus=True)).method == ()


def test_the_grade_is_the_fewest_presses(corpus):
    for line in (corpus / "lights-out/handheld-levels.jsonl").read_text().splitlines()[::25]:
        level = json.loads(line)
        graded = pk.grade(pk.load("lights-out", "/".join(level["rows"])))
        assert graded.summary == f"It takes {level['computed_min']} presses."
        assert graded.difficulty == ("medium" if level["computed_min"] < 10 else "hard")
