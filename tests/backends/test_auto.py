import pytest

from benchmarks.classics import cycle, golomb_ruler
from puzzlekit import Model, all_different, check, count, load, solve
from puzzlekit.backends import auto
from puzzlekit.backends.backtracking.runs import PropagatingRun
from puzzlekit.backends.sat.search import Search
from puzzlekit.kernels import pinned
from puzzlekit.testing import check_backend
from puzzlekit.testing.backends import known_counts


def test_it_says_what_it_chose_and_why():
    chosen = [solve(load(name)) for name in ("lights-out", "fill-in")]
    assert [each.backend for each in chosen] == ["elimination", "backtracking"]
    assert "linear" in chosen[0].stats["why"]


def test_pairs_on_a_large_board_go_straight_to_clause_learning():
    result = check(load("numberlink", "/".join(f"{row}......{row}" for row in range(1, 9))))
    assert (result.status, result.backend) == ("unique", "sat")
    assert "joining pairs" in result.stats["why"]


def test_a_hard_search_goes_to_clause_learning(tier, monkeypatch):
    monkeypatch.setattr(auto, "FIRST_STEPS", 0)
    model = Model()
    holes = model.answer("holes", (8, 7))
    model.rule("pigeon {} has a hole", holes.any(axis=1))
    model.rule("hole {} has one pigeon at most", holes.sum(axis=0) <= 1)
    result = check(model)
    assert (result.status, result.backend) == ("unsolvable", "sat")


def test_a_search_that_keeps_finding_solutions_keeps_its_job(monkeypatch):
    monkeypatch.setattr(auto, "FEW_VARIABLES_STEPS", 50)
    model = Model()
    model.rule("they differ", all_different(model.answer("order", 6, range(6))))
    result = count(model)
    assert (result.count, result.backend) == (720, "backtracking")


def test_handing_over_again_and_again_loses_and_repeats_nothing(monkeypatch):
    for name in ("FIRST_STEPS", "FEW_VARIABLES_STEPS", "STEPS_A_SOLUTION"):
        monkeypatch.setattr(auto, name, 1)
    assert check_backend("auto", models=40, seed=1) == 40


@pytest.mark.parametrize("backend", ["auto", "backtracking", "sat", "cpsat", "python-constraint"])
def test_the_models_that_have_bitten_other_libraries(backend):
    if backend == "cpsat":
        pytest.importorskip("ortools")
    for name, model, expected in known_counts():
        assert count(model, backend).count == expected, name
    model = Model()
    a, f, h = (model.answer(name, (), range(10, 1000)) for name in "AFH")
    model.rule("H is 10A - 491", h == 10 * a - 491)
    model.rule("H is the square of F", h == f * f)
    assert count(model, backend).count == 4


def test_an_objective_that_elimination_cannot_hold_goes_to_search():
    model = Model()
    x = model.answer("x", 2)
    model.rule("one is true", x.sum() % 2 == 1)
    model.maximise((x * [2**40, 2**41]).sum())
    assert solve(model, best=True).objective == 2**41


def test_a_search_that_is_lost_among_many_solutions_starts_afresh():
    with pinned("compiled"):
        result = check(load("queens", n=200))
    assert (result.status, result.backend) == ("multiple", "backtracking")


@pytest.fixture
def short_turns(monkeypatch):
    for name in ("FIRST_STEPS", "FEW_VARIABLES_STEPS", "STEPS_A_SOLUTION", "STEPS_A_CONFLICT", "BEHIND"):
        monkeypatch.setattr(auto, name, 1)


def test_a_turn_goes_on_from_where_the_last_one_ended(short_turns, monkeypatch):
    started = []
    for kind in (PropagatingRun, Search):
        honest = kind.__init__
        monkeypatch.setattr(kind, "__init__", lambda self, *a, f=honest: started.append(type(self)) or f(self, *a))
    assert count(load("queens", n=8)).count == 92
    assert started == [PropagatingRun, Search]


@pytest.mark.parametrize(("marks", "length"), [(5, 11), (6, 17), (7, 25)])
def test_the_turns_share_their_best_solution(short_turns, marks, length):
    result = solve(golomb_ruler(marks), best=True)
    assert (result.objective, result.optimal) == (length, True)


def test_bounds_that_creep_are_handed_over_at_once(monkeypatch):
    monkeypatch.setattr(auto, "FEW_VARIABLES_STEPS", 10**15)
    with pinned("compiled"):
        result = solve(cycle())
    assert (result.status, result.backend) == ("unsolvable", "sat")
