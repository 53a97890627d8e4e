import itertools
import json
import math
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import puzzlekit
from puzzlekit.testing import check_puzzle

ROOT = Path(__file__).parent.parent
KOJUN = str(ROOT / "examples" / "kojun" / "kojun.py")


def python(*words, folder=ROOT, **env):
    done = subprocess.run([sys.executable, *words], cwd=folder, env=os.environ | env, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def measured(example, folder):
    """The rows of each table that a quick run writes, once the rest of the page is seen to be unchanged."""
    python("-m", f"examples.{example}.measure", "--quick", str(folder))
    old, new = (
        (each / "README.md").read_text(encoding="utf-8").replace("end of ", "").split("<!-- measured -->")
        for each in (ROOT / "examples" / example, folder)
    )
    assert new[::2] == old[::2]
    *tables, method = new[1].strip().split("\n\n")
    assert f"Python {sys.version_info.major}.{sys.version_info.minor}" in method
    return [[row[2:-2].split(" | ") for row in table.splitlines()[2:]] for table in tables]


def charted(folder):
    return " ".join(ElementTree.parse(folder / "chart.svg").getroot().itertext())


@pytest.mark.slow
def test_the_searches_of_lights_out_try_every_press_set_and_every_first_row(tmp_path):
    times, nodes = measured("lights-out-four-ways", tmp_path)
    assert [row[:2] for row in times] == [["2", "1"], ["3", "1"]]
    assert all(cell.endswith("s") for row in times for cell in row[2:])
    assert len(nodes) == 2
    for n, sets, tree, rows, bound in ([int(cell.replace(",", "")) for cell in row] for row in nodes):
        assert sets == tree == sum(2**depth for depth in range(1, n * n + 1))
        assert 2**n * (n * n - n) < rows <= bound
    assert "polynomials" in charted(tmp_path)


@pytest.mark.slow
def test_each_way_to_fill_in_takes_fewer_nodes_than_the_last(tmp_path):
    (table,) = measured("fill-in-three-ways", tmp_path)
    assert [row[1] for row in table] == ["1"] * 3  # 13 × 4 = 52
    permutations, prefixes, propagation = (int(row[2]) for row in table)
    assert permutations == sum(math.perm(5, placed) for placed in range(1, 6))
    assert permutations >= prefixes > propagation
    assert "325 nodes" in charted(tmp_path)


@pytest.mark.slow
def test_the_example_backend_builds_conforms_and_is_compared(tmp_path):
    python(
        "-m", "hatchling", "build", "--target", "wheel", "-d", str(tmp_path), folder=ROOT / "examples/ordered-search"
    )
    (wheel,) = map(str, tmp_path.iterdir())
    kit = "import ordered_search, puzzlekit; puzzlekit.testing.check_backend(ordered_search.OrderedSearch, models=10)"
    python("-c", kit, PYTHONPATH=wheel)

    command = "-m puzzlekit compare queens --n 4 --task count --json"
    record = json.loads(python(*command.split(), PYTHONPATH=wheel))
    (ours,) = (each for each in record["results"] if each["backend"] == "ordered-search")
    assert (ours["count"], record["agree"]) == (2, True)
    assert ours["stats"]["nodes"] > 0


@pytest.mark.slow
def test_every_solver_is_compared_on_three_collections(tmp_path):
    tables = measured("every-solver", tmp_path)
    assert [next(row[1] for row in table if row[0] == "sat") for table in tables] == ["1 of 1"] * 3
    assert "long division" in charted(tmp_path)


def test_kojun_is_a_sound_plugin_with_the_solutions_that_brute_force_finds():
    check_puzzle(KOJUN, timeout=0.3)
    regions = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)], [(0, 2), (1, 2), (2, 1), (2, 2)]
    expected = set()
    for orders in itertools.product(*(itertools.permutations(range(1, len(each) + 1)) for each in regions)):
        board = dict(zip(itertools.chain(*regions), itertools.chain(*orders), strict=True))
        beside = (pair for pair in itertools.combinations(board, 2) if math.dist(*pair) == 1)
        stacked = (((row, col), (row + 1, col)) for each in regions for row, col in each if (row + 1, col) in each)
        if all(board[one] != board[other] for one, other in beside) and all(board[a] > board[b] for a, b in stacked):
            expected.add(tuple(board[cell] for cell in sorted(board)))
    puzzle = puzzlekit.load(KOJUN, ".../.../...; rooms: AAB/AAB/ABB")
    assert {tuple(each["cells"].ravel()) for each in puzzlekit.solutions(puzzle)} == expected != set()


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_kojun_generates_each_level(level):
    puzzle = puzzlekit.load(KOJUN, puzzlekit.generate(KOJUN, n=5, difficulty=level, seed=1).text)
    assert (puzzlekit.check(puzzle, "sat").status, puzzlekit.grade(puzzle).difficulty) == ("unique", level)


@pytest.mark.slow
def test_rikudo_has_the_solutions_that_walking_over_real_hexagons_finds():
    puzzle = puzzlekit.load(str(ROOT / "examples" / "rikudo" / "rikudo.py"), "# . . / . . # / # . .; dots: r1c2 r2c1")
    cells = [cell for cell in puzzle.grid if cell not in puzzle.holes]
    middle = {(row, col): (col + row % 2 / 2, row * math.sqrt(3) / 2) for row, col in cells}
    expected = {
        tuple(walk.index(cell) + 1 for cell in cells)
        for walk in itertools.permutations(cells)
        if all(math.dist(middle[one], middle[other]) < 1.1 for one, other in itertools.pairwise(walk))
        and abs(walk.index((0, 1)) - walk.index((1, 0))) == 1
    }
    assert {tuple(each["cells"][cell] for cell in cells) for each in puzzlekit.solutions(puzzle)} == expected != set()
