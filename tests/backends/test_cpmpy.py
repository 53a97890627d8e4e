"""The cpmpy backend on each solver that is installed, and the promises that an outside solver could break."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import puzzlekit
from puzzlekit import InputError, Model, Unsupported
from puzzlekit.backends.cpmpy import Cpmpy, solvers
from puzzlekit.testing import check_backend

pytestmark = [pytest.mark.slow, pytest.mark.skipif(Cpmpy.unavailable() is not None, reason="needs the cpmpy extra")]
PRESENT = [name for name in ("ortools", "z3", "choco", "exact", "pumpkin", "pysat") if not solvers.missing(name)]
each_solver = pytest.mark.parametrize("backend", [f"cpmpy:solver={name}" for name in PRESENT])
PIGEONS = """
import puzzlekit
model = puzzlekit.Model()
x = model.answer("x", 40, range(39))
for at in range(1, 40):
    model.rule("they differ", x[:at] != x[at])
puzzlekit.solve(puzzlekit.Model(), "cpmpy")
print(flush=True)
"""


@each_solver
def test_the_conformance_kit(backend):
    assert check_backend(backend, models=12, seed=1) >= (1 if "pysat" in backend else 10)


@each_solver
def test_a_search_is_the_same_after_other_searches_and_in_another_process(backend):
    found = f"puzzlekit.solve(puzzlekit.load('queens', n=8), {backend!r}, limit=3).solutions"
    listing = f"[each['columns'].tolist() for each in {found}]"
    try:
        puzzlekit.solve(puzzlekit.load("queens", n=6), backend)
        here = puzzlekit.solve(puzzlekit.load("queens", n=8), backend, limit=3).solutions
    except Unsupported as error:
        pytest.skip(str(error))
    there = subprocess.check_output([sys.executable, "-c", f"import puzzlekit; print({listing})"], text=True)
    assert there.strip() == str([each["columns"].tolist() for each in here])


@each_solver
def test_a_timeout_decides_nothing_and_leaves_the_backend_working(backend):
    result = puzzlekit.count(puzzlekit.load("queens", n=40), backend, timeout=0.5)
    assert (result.status, result.count) == ("unknown", None)
    model = Model()
    model.rule("they differ", model.answer("a") != model.answer("b"))
    assert puzzlekit.count(model, backend).count == 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL] if sys.platform == "linux" else [])
def test_the_solver_ends_with_its_caller(sent):
    name = "pumpkin" if "pumpkin" in PRESENT else "ortools"
    script = f"{PIGEONS}puzzlekit.solve(model, 'cpmpy:solver={name}')"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as caller:
        caller.stdout.readline()
        time.sleep(1.5)
        (child,) = " ".join(map(Path.read_text, Path(f"/proc/{caller.pid}/task").glob("*/children"))).split()
        os.kill(caller.pid, sent)
        assert caller.wait(20) == -sent
    for _ in range(200):
        if not is_alive(child):
            break
        time.sleep(0.05)
    assert not is_alive(child)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_numbers_past_a_solvers_own_are_refused():
    model = Model()
    model.answer("x", (), range(2**40, 2**40 + 2))
    with pytest.raises(Unsupported, match="more than 16 bits"):
        puzzlekit.count(model, "cpmpy:solver=pysat")


def test_a_solver_that_is_absent_or_misspelt_is_named(monkeypatch):
    monkeypatch.setitem(solvers.SOLVERS, "absent", solvers.Traits("no_such_module", "its-package"))
    with pytest.raises(Unsupported, match="pip install its-package"):
        puzzlekit.solve(Model(), "cpmpy:solver=absent")
    with pytest.raises(InputError, match="did you mean ortools"):
        puzzlekit.solve(Model(), "cpmpy:solver=ortool")


def test_listing_the_solvers_imports_none_of_them():
    script = (
        "import sys, puzzlekit; from puzzlekit.tasks.inventory import installed;"
        "print(*next(each for each in installed()['backends'] if each['name'] == 'cpmpy')['options']['solver']);"
        "assert not {'cpmpy', 'ortools', 'z3', 'pychoco'} & sys.modules.keys()"
    )
    assert set(subprocess.check_output([sys.executable, "-c", script], text=True).split()) >= set(PRESENT)
