"""A rule from another package: the one in the docs, and one on each other base class."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[3] / "docs" / "variant-sudoku.md").read_text(encoding="utf-8")
DOCUMENTED = re.search(r"`parity_line.py`:\n\n```python\n(.*?)```", PAGE, re.DOTALL)[1]
OTHERS = '''
import puzzlekit
from puzzlekit_plugins.numbers.sudoku.variants import Area, InCell, Outside, Pair, Switch

class Prime(InCell):
    """A grey cell is prime."""
    def holds(self, x):
        return x.isin([2, 3])

class Less(Pair):
    """The first is less."""
    is_ordered = True
    def allows(self, a, b):
        return a < b

class Product(Area):
    """A cage has this product."""
    number_counts = range(1, 2)
    def holds(self, x):
        return puzzlekit.all_different(x) & (x.prod() == self.numbers[0])

class FirstTwo(Outside):
    """The sum of the first two."""
    def holds(self, x):
        return x[0] + x[1] == self.numbers[0]

class Corners(Switch):
    """Two corners are equal."""
    def holds(self, x):
        return x[0, 0] == x[-1, -1]

@puzzlekit.hookimpl
def puzzlekit_sudoku_rules():
    return [Prime, Less, Product, FirstTwo, Corners]
'''
EVERY_VERB = """
import puzzlekit as pk
from puzzlekit import render
from puzzlekit.web.board import Board

boards = [each["cells"] for each in pk.solutions(pk.load("sudoku", n=4))]
puzzle = pk.load("sudoku", "..../..../..../....; parity-line: r1c1 r2c2 r3c3; thermo: r1c1 r1c2")
kept = [b for b in boards if b[0, 0] % 2 != b[1, 1] % 2 != b[2, 2] % 2 and b[0, 0] < b[0, 1]]
assert pk.count(puzzle).count == len(kept) > 0
assert "odd and even in turn" in pk.check(puzzle, answer="1.../.3../..../....").broken[0]
assert "pk-red-line" in Board(puzzle).to_json()["ground"]
for name in "parity-line prime less product first-two corners".split():
    made = pk.generate("sudoku", n=4, with_=name + ",v", seed=1)
    assert {mark.rule for mark in made.puzzle.variants} == {name, "v"}
    assert pk.explain(made.puzzle).steps and render.svg(pk.scene_of(made.puzzle))
    for form in "text", "json", "fpuzzles":
        assert pk.load("sudoku", pk.convert(made.puzzle, form)) == made.puzzle
"""


@pytest.mark.slow
def test_installed_rules_work_in_every_verb(tmp_path):
    (tmp_path / "parity_line.py").write_text(DOCUMENTED)
    (tmp_path / "others.py").write_text(OTHERS)
    (info := tmp_path / "rules-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: rules\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[puzzlekit]\nparity-line = parity_line\nothers = others\n")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    subprocess.run([sys.executable, "-c", EVERY_VERB], env=os.environ | {"PYTHONPATH": path}, check=True)
