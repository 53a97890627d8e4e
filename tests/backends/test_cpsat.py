import itertools
import subprocess
import sys
from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.backends import cpsat
from puzzlekit.backends.cpsat import CpSat
from puzzlekit.deadline import NEVER
from puzzlekit.errors import Unsupported
from puzzlekit.model.lowering.rules import lower
from puzzlekit.testing import check_backend
from puzzlekit.testing.backends import check_sample
from puzzlekit.testing.samples import Sample

translation = pytest.importorskip("puzzlekit.backends.cpsat.translation")


def test_conformance():
    assert check_backend(CpSat, models=20) == 20


def test_arithmetic_and_predicates_that_are_not_tabulated(monkeypatch):
    monkeypatch.setattr(translation, "_TABLE_CASES", 0)
    assert all(check_sample(CpSat, Sample(Random(f"cpsat/{number}"))) for number in range(25))


def test_without_or_tools_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(cpsat, "find_spec", lambda name: None)
    with pytest.raises(Unsupported, match=r'pip install "puzzlekit-framework\[cpsat\]"'):
        pk.solve(pk.Model(), CpSat)


def test_asking_whether_it_is_there_imports_no_solver():
    code = """if True:
        import sys
        from puzzlekit.backends import cpsat, sat
        print(cpsat.CpSat.unavailable(), sat.Sat.unavailable(), {"ortools", "pysat", "pysolvers"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["None", "None", "set()"]


def test_a_loop_is_not_empty_and_counts_once_for_both_directions():
    model = pk.Model()
    model.rule("one loop", pk.single_loop(model.answer("across", (2, 3)), model.answer("down", (1, 4))))
    assert pk.count(model, CpSat).count == len(list(itertools.combinations(range(4), 2)))


def test_values_that_it_cannot_hold_are_refused():
    model = pk.Model()
    model.answer("x", (), range(2**60))
    with pytest.raises(Unsupported, match="52 bits"):
        pk.solve(model, CpSat)
    model = pk.Model()
    model.answer("x", 5000, range(2**51))
    with pytest.raises(Unsupported, match="too large"):
        pk.solve(model, CpSat)


def test_large_all_differents_are_not_expanded_since_that_cannot_be_stopped():
    def expanded_up_to(n):
        model = pk.Model()
        model.rule("row {} has no repeat", pk.all_different(model.answer("x", (n, n), range(n)), axis=1))
        return translation.Translation(lower(model), NEVER).parameters["max_alldiff_domain_size"]

    assert (expanded_up_to(9), expanded_up_to(70)) == (256, 1)


@pytest.mark.parametrize(("version", "usable"), [("9.8.3296", False), ("9.14.6206", False), ("10.0.1rc1", True)])
def test_an_old_or_tools_is_not_listed_as_available(monkeypatch, version, usable):
    monkeypatch.setattr("importlib.metadata.version", lambda name: version)
    assert (CpSat.unavailable() is None) == usable
    if not usable:
        with pytest.raises(Unsupported, match=f"OR-Tools {version} is too old"):
            pk.solve(pk.Model(), CpSat)
