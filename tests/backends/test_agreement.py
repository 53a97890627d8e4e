"""Every backend gives the brute-force solution set and optimum of random models over every constraint type."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit import Model, solutions
from puzzlekit.testing import check_backend
from puzzlekit.testing.backends import check_sample
from puzzlekit.testing.samples import Sample

SEARCHES = [f"backtracking:prune={prune}" for prune in ("propagate", "prefix", "none")]
OTHERS = ["auto", "sat", "cpsat", "python-constraint", "elimination"]


@given(st.randoms(use_true_random=True))
@pytest.mark.slow
def test_all_backends_agree_with_brute_force(random):
    sample = Sample(random)
    took = {backend for backend in SEARCHES + OTHERS if check_sample(backend, sample)}
    assert took >= {*SEARCHES, "auto", "python-constraint"}


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["auto", "python-constraint"])
def test_the_conformance_kit(backend):
    assert check_backend(backend, models=60) == 60


@pytest.mark.parametrize("method", ["auto", "sparse", "dense"])
def test_elimination_takes_the_linear_ones(method, tier):
    assert check_backend(f"elimination:method={method}", models=150) >= 5


@pytest.mark.parametrize("backend", ["backtracking", "sat", "cpsat"])
@pytest.mark.parametrize("weight", [3 * 2**61, 2**64 + 1])
def test_comparisons_with_huge_weights_do_not_wrap(backend, weight):
    model = Model()
    x = model.answer("x", 2, range(3))
    model.rule("it is positive", (x > 0).sum() * weight + x[0] * x[1] > 0)
    found = sorted(each["x"].tolist() for each in solutions(model, backend))
    assert found == [[a, b] for a in range(3) for b in range(3) if a or b]
