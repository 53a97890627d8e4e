"""What sat and cpsat both promise, though their libraries do not."""

import itertools
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.backends.cpsat import CpSat
from puzzlekit.backends.sat import Sat
from puzzlekit.model.lowering import product_tables

HARD = """
import os, signal, sys, threading
import puzzlekit as pk

hard = pk.Model()
bits = hard.answer("bits", (40, 40))
hard.rule("rows are even", bits.sum(axis=1) % 2 == 0)
hard.rule("all columns but one are even", bits.sum(axis=0) % 2 == [1] + [0] * 39)
easy = pk.Model()
easy.rule("they differ", pk.all_different(easy.answer("x", 9, range(9))))
backend = sys.argv[1]
pk.solve(easy, backend)
print(pk.solve(hard, backend, timeout=0.3).status)
for _ in range(2):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        pk.solve(hard, backend)
    except KeyboardInterrupt:
        print("interrupted")
print(pk.solve(easy, backend).status, signal.getsignal(signal.SIGINT) is signal.default_int_handler)
left_open = pk.solutions(easy, backend)
next(left_open)
"""


@pytest.fixture(params=[Sat, CpSat], ids=lambda backend: backend.name)
def backend(request):
    if reason := request.param.unavailable():
        pytest.skip(reason)
    return request.param


def orders(count):
    model = pk.Model()
    model.rule("they differ", pk.all_different(model.answer("x", count, range(count))))
    return model


def listed(model, backend):
    return [tuple(each["x"].ravel().tolist()) for each in pk.solutions(model, backend)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends itself SIGINT")
def test_stops_on_time_and_on_ctrl_c_and_exits_cleanly_with_a_search_open(backend):
    done = subprocess.run([sys.executable, "-c", HARD, backend.name], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split() == ["unknown", "interrupted", "interrupted", "solved", "True"]


def test_an_abandoned_search_leaves_no_thread(backend):
    before, search = set(threading.enumerate()), pk.solutions(orders(9), backend)
    next(search)
    del search
    assert set(threading.enumerate()) <= before


def test_jobs_on_other_threads_give_the_same_order(backend):
    model = orders(5)
    alone = listed(model, backend)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(listed, [model] * 3, [backend] * 3)) == [alone] * 3
    assert sorted(alone) == list(itertools.permutations(range(5)))


def test_helpers_do_not_multiply_or_stall_a_count(backend):
    model = pk.Model()
    model.rule("enough are set", model.helper("spare", 60).sum() >= model.answer("x", (), range(5)))
    result = pk.count(model, backend)
    assert result.count == 5
    assert result.stats["conflicts"] >= 0


def test_the_loops_on_a_3x3_board(backend):
    model = pk.Model()
    model.rule("one loop", pk.single_loop(model.answer("across", (4, 3)), model.answer("down", (3, 4))))
    assert pk.count(model, backend).count == 213


def test_the_shortest_connection(backend):
    model = pk.Model()
    cells = model.answer("x", (3, 3), given={(0, 0): 1, (2, 2): 1, (0, 2): 1, (0, 1): 0})
    model.rule("one piece", pk.connected(cells))
    model.minimise(cells.sum())
    result = pk.solve(model, backend, best=True)
    assert (result.objective, result.optimal) == (6, True)


def test_wide_division_rounds_down(backend):
    model = pk.Model()
    x = model.answer("x", (), range(-(10**6), 10**6))
    model.rule("by -7", (x // -7 == 1234) & (x % -7 != -3))
    assert sorted(listed(model, backend)) == [(v,) for v in range(-9000, 0) if v // -7 == 1234 and v % -7 != -3]


@pytest.mark.parametrize(("bases", "exponents", "power"), [(range(-200, 200), 5, 4096), (range(-1, 2), 10**6, -1)])
def test_wide_powers(backend, bases, exponents, power):
    model = pk.Model()
    base, exponent = model.answer("base", (), bases), model.answer("exponent", (), range(exponents))
    model.rule("the power", (base**exponent == power) & (exponent < 6))
    found = {(int(each["base"]), int(each["exponent"])) for each in pk.solutions(model, backend)}
    assert found == {(b, e) for b in bases for e in range(min(exponents, 6)) if b**e == power}


def test_a_wide_optimum_is_exact(backend):
    model = pk.Model()
    x = model.answer("x", 2, range(10**14))
    model.rule("a budget", 3 * x[0] + 5 * x[1] <= 10**14)
    model.maximise(x.sum())
    result = pk.solve(model, backend, best=True)
    assert (result.objective, result.optimal) == (10**14 // 3, True)


def test_an_unproven_optimum_is_repeatable_and_says_so(backend, monkeypatch):
    monkeypatch.setattr("puzzlekit.backends.sat.search._UNPROVEN_WORK", 0)
    if not CpSat.unavailable():
        monkeypatch.setattr("puzzlekit.backends.cpsat.search._UNPROVEN_WORK", 0.01)
    random, model = Random(0), pk.Model()
    total = (model.answer("x", 36) * [random.randrange(10**11) for _ in range(36)]).sum()
    model.minimise(abs(total - 9 * 10**11))
    first, again = pk.solve(model, backend), pk.solve(model, backend)
    assert (first.status, first.optimal, first.objective) == ("solved", False, again.objective)


def test_a_product_of_different_digits_as_a_table(backend, monkeypatch):
    monkeypatch.setattr(product_tables, "LARGE_PRODUCT", 10)
    monkeypatch.setattr(product_tables, "_CASES_AT_ONCE", 100)
    model = pk.Model()
    x = model.answer("x", 5, range(9))
    model.rule("they differ", pk.all_different(x))
    model.rule("the product", (10 * x[0] + x[1]) * x[2] == 10 * x[3] + x[4])
    expected = [v for v in itertools.permutations(range(9), 5) if (10 * v[0] + v[1]) * v[2] == 10 * v[3] + v[4]]
    assert sorted(listed(model, backend)) == expected
