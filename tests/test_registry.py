import json
import os
import subprocess
import sys

import pytest

PLUGIN = """
from dataclasses import dataclass
from puzzlekit import Puzzle, hookimpl

@dataclass(frozen=True)
class {cls}(Puzzle):
    '''Pick a number below n.'''
    n: int = 3

    def declare(self, model):
        model.answer("x", (), range(self.n))

@hookimpl
def {hook}():
    return [{cls}]
"""
BACKEND = """
from puzzlekit import hookimpl
from puzzlekit.backends import Backend

class Odd(Backend):
    name = "odd"
    {line}

@hookimpl
def puzzlekit_backends():
    return [Odd]
"""


@pytest.fixture
def install(tmp_path):
    """Put a distribution on the path of the commands that `puzzlekit` runs."""

    def add(package, point, cls="Pick", hook="puzzlekit_puzzles", code=None, group="puzzlekit"):
        (tmp_path / f"{package}.py").write_text(code or PLUGIN.format(cls=cls, hook=hook))
        (info := tmp_path / f"{package}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[{group}]\n{point} = {package}\n")

    return add


@pytest.fixture
def puzzlekit(tmp_path):
    def run(*args, python=("-m", "puzzlekit")):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run([sys.executable, *python, *args], env=env, capture_output=True, text=True)

    return run


@pytest.mark.slow
def test_bad_plugins_are_named_and_the_rest_keep_working(install, puzzlekit):
    install("good", "any-name")
    install("raises", "raises", code="1 / 0")
    install("misspelt", "misspelt", hook="puzzlekit_puzzle")
    install("usurper", "usurper", cls="Queens")
    install("twin_a", "twin", cls="Twin")
    install("twin_b", "twin", cls="Twin")

    found = json.loads(puzzlekit("list", "--json").stdout)
    reasons = {each["package"]: each["reason"] for each in found["puzzles"] + found["broken"] if each["reason"]}
    assert reasons.keys() == {"raises", "misspelt", "usurper", "twin_a", "twin_b"}
    assert "ZeroDivisionError" in reasons["raises"]
    assert "puzzlekit_puzzle" in reasons["misspelt"]
    assert "puzzlekit_plugins.classics.queens" in reasons["usurper"]

    assert puzzlekit("count", "pick", "--n", "7").stdout.startswith("7 solutions")
    assert puzzlekit("count", "queens", "--n", "6").stdout.startswith("4 solutions")
    clash = puzzlekit("count", "twin")
    assert clash.returncode == 2
    assert "twin_a" in clash.stderr
    assert "twin_b" in clash.stderr


def test_a_module_with_no_hook_offers_the_puzzles_that_it_defines(install, puzzlekit):
    install("plain", "pick", code=PLUGIN.partition("@hookimpl")[0].format(cls="Pick"))
    install("empty", "empty", code="from puzzlekit_plugins.classics.queens import Queens")
    assert puzzlekit("count", "pick", "--n", "7").stdout.startswith("7 solutions")
    assert "defines no puzzle" in puzzlekit("count", "empty").stderr


@pytest.mark.slow
def test_a_plugin_that_a_user_installed_wins_over_a_later_bundled_one(install, puzzlekit):
    later = PLUGIN.format(cls="Pick", hook="puzzlekit_puzzles").replace("n: int = 3", "n: int = 5")
    install("later", "pick", code=later, group="puzzlekit.replaceable")
    assert puzzlekit("count", "pick").stdout.startswith("5 solutions")
    install("theirs", "any-name")
    assert puzzlekit("count", "pick").stdout.startswith("3 solutions")
    listed = json.loads(puzzlekit("list", "--json").stdout)["puzzles"]
    reasons = {each["package"]: each["reason"] for each in listed if each["name"] == "pick"}
    assert reasons == {"theirs": None, "later": "the one from theirs takes its place"}


@pytest.mark.slow
def test_a_users_suguru_wins_over_the_one_that_ships(install, puzzlekit):
    install("theirs", "suguru", code=PLUGIN.format(cls="Suguru", hook="puzzlekit_puzzles"))
    assert puzzlekit("count", "suguru").stdout.startswith("3 solutions")


def test_a_plugin_that_loads_but_misbehaves_does_not_spoil_the_list(install, puzzlekit):
    install("nameless", "nameless", code=BACKEND.format(line="name = None"))
    install("capital", "capital", code=BACKEND.format(line="name = 'Odd'"))
    install("faulty", "faulty", code=BACKEND.format(line="unavailable = classmethod(lambda cls: 1 / 0)"))
    install("noisy", "odd", code=BACKEND.format(line="print('hello')"))

    found = json.loads(puzzlekit("list", "--json").stdout)
    assert {each["package"]: each["reason"] for each in found["broken"]} == {
        "nameless": "Odd.name must be text in lower case, not None",
        "capital": "Odd.name must be text in lower case, not 'Odd'",
        "faulty": "ZeroDivisionError: division by zero",
    }
    assert {"odd", "sat"} <= {each["name"] for each in found["backends"] if each["available"]}


@pytest.mark.parametrize("args", [["lights-out", "--n", "5"], ["fill-in"]])
def test_a_small_job_imports_only_what_it_needs(puzzlekit, args):
    code = "import sys; from puzzlekit.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    modules = set(puzzlekit("run", *args, python=("-c", code)).stderr.split())
    assert "puzzlekit.registry" in modules
    assert not modules & {"numba", "rich", "pysat", "flint", "ortools", "puzzlekit_plugins.numbers.sudoku"}


@pytest.mark.slow
def test_a_plugin_may_only_extend_a_puzzle(install, puzzlekit):
    code = "from puzzlekit import hookimpl\n@hookimpl\ndef {}():\n    return {}\n"
    install("adds", "adds", code=code.format("puzzlekit_queens_extras", "[1, 2]"))
    install("fails", "fails", code=code.format("puzzlekit_queens_extras", "1 / 0"))
    install("stray", "stray", code=code.format("puzzlekit_kings_extras", "[3]"))
    script = """
import puzzlekit.registry as registry
print(registry.extensions("puzzlekit_queens_extras"), registry.extensions("puzzlekit_kings_extras"))
print(sorted(entry.name for point in registry._entry_points() for entry in registry._load(point) if not entry.role))
"""
    assert puzzlekit(python=("-c", script)).stdout == "(1, 2) ()\n['fails', 'stray']\n"
