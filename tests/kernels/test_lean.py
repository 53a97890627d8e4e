"""The lean form of a kernel leaves out its rare callees, and only a program that cannot reach them gets it."""

import os
import subprocess
import sys

import pytest

import puzzlekit as pk
from puzzlekit.backends.backtracking.search import search
from puzzlekit.kernels import Kernel, pinned
from puzzlekit.reasoning.probing_kernel import run_task

ENTRY = """
from puzzlekit.kernels import kernel
from . import steps

@kernel(example=lambda: (bytearray(1),), rare=(steps.add_ten,))
def entry(total):
    steps.add_all(total)
    return total[0]
"""
STEPS = """
def add_ten(total):
    total[0] += 10

def add_all(total):
    total[0] += 1
    add_ten(total)
"""
JOB = """
import sys
from pkgutil import resolve_name
from puzzlekit.kernels.compiler import Build
for name in sys.argv[1:]:
    compiled = Build(resolve_name(f"parts.entry:{name}")).finish()
    print(compiled(bytearray(1)), len(compiled.stats.cache_hits))
"""
NURIKABE = "https://puzz.link/p?nurikabe/10/10/4w2l2i3i3n7zh2k1h3i7i3j2g1p"


@pytest.fixture
def used(monkeypatch):
    """The kernels that have been called."""
    kernels, call = set(), Kernel.__call__
    monkeypatch.setattr(Kernel, "__call__", lambda self, *args: kernels.add(self) or call(self, *args))
    return kernels


@pytest.mark.slow
def test_the_two_forms_stay_apart_in_one_process_and_in_the_cache(tmp_path):
    (tmp_path / "parts").mkdir()
    for name, text in {"__init__": "", "entry": ENTRY, "steps": STEPS}.items():
        (tmp_path / "parts" / f"{name}.py").write_text(text)

    def run(cache, *names):
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / cache)}
        return subprocess.check_output([sys.executable, "-c", JOB, *names], cwd=tmp_path, env=env, text=True).split()

    assert run("together", "entry.lean", "entry") == ["1", "0", "11", "0"]
    assert run("apart", "entry") + run("apart", "entry.lean") == ["11", "0", "1", "0"]
    assert run("apart", "entry.lean", "entry") == ["1", "1", "11", "1"]


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        (lambda row: pk.pieces(row).have_size(2, at=[0]), 2),  # 1100, 1101
        (lambda row: pk.pieces(row).hold_one_each([0]), 4),  # 1000, 1100, 1110, 1111
        (lambda row: pk.pieces(row).join([[0, 2]]), 2),  # 1110, 1111
    ],
    ids=["size", "one each", "together"],
)
def test_a_rule_about_pieces_gets_the_whole_search(rule, count, used, tier):
    model = pk.Model()
    model.rule("the rule", rule(model.answer("row", 4)))
    assert pk.count(model, "backtracking").count == count
    assert used == {search}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nurikabe", "killer"])
def test_both_tiers_agree_and_only_pieces_get_the_whole_kernels(name, used):
    puzzle = (
        pk.load("nurikabe", NURIKABE) if name == "nurikabe" else pk.generate("sudoku", n=6, killer=True, seed=1).puzzle
    )
    results = []
    used.clear()
    for tier in ("plain", "compiled"):
        with pinned(tier):
            counted = pk.count(puzzle, "backtracking")
            results.append((counted.count, counted.stats["nodes"], pk.grade(puzzle)))
    assert results[0] == results[1]
    assert results[0][0] == 1
    assert used == ({search, run_task} if name == "nurikabe" else {search.lean, run_task.lean})
