import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekit import InternalFault, Model, all_different, connected, linear_mod, single_loop
from puzzlekit.linalg import Stencil
from puzzlekit.model import evaluator
from puzzlekit.model.evaluator.spans import Evaluation
from puzzlekit.testing.samples import Sample


def passes(model, values):
    try:
        evaluator.verify(model, np.array([values], dtype=np.int64))
    except InternalFault:
        return False
    return True


@pytest.mark.slow
@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_it_passes_exactly_the_solutions_and_never_condemns_part_of_one(random):
    sample = Sample(random)
    everything = list(itertools.product(*sample._domains))
    good = [values for values in everything if all(rule.value(values) for rule in sample._rules)]
    for values in random.sample(everything, min(len(everything), 8)):
        assert passes(sample.model, values) == (values in good), sample.lines
        decided = {variable: value for variable, value in enumerate(values) if random.random() < 0.7}
        completions = [each for each in everything if all(each[at] == value for at, value in decided.items())]
        if evaluator.Standing(sample.model, decided).broken():
            assert not set(completions) & set(good), sample.lines
        elif not evaluator.Standing(sample.model, decided).open():
            assert set(completions) <= set(good), sample.lines


def test_domains_and_givens_are_checked_too():
    model = Model()
    model.answer("x", 3, (1, 4), given={0: 4}, where=[True, True, False])
    tried = [[4, 1, 0], [1, 1, 0], [4, 2, 0], [4, 1, 1], [4, 1]]
    assert [passes(model, values) for values in tried] == [True, False, False, False, False]


def test_there_are_13_loops_on_four_cells_and_218_connected_sets_on_nine():
    def true_for(expr, size):
        return int(Evaluation(np.array(list(itertools.product([0, 1], repeat=size))))(expr).low.sum())

    model = Model()
    assert true_for(single_loop(model.answer("h", (3, 2)), model.answer("v", (2, 3))), 12) == 13
    assert true_for(connected(Model().answer("cells", (3, 3))), 9) == 218 + 1  # OEIS A059525, and the empty set


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("modulus", [2, 6, 2**61 - 1])
@pytest.mark.parametrize("rows", [3, 40])
def test_a_stencil_is_the_matrix_that_it_writes_out(wrap, modulus, rows, monkeypatch):
    monkeypatch.setattr("puzzlekit.model.evaluator.linear_mod.BAND_CELLS", 20)
    stencil = Stencil((rows, 4), ((0, 0, 1), (-1, 2, 5), (4, 0, -1), (1, -1, 2)), wrap)
    values = np.random.default_rng(0).integers(modulus, size=4 * rows)
    entries, target = stencil.sparse(), np.zeros(4 * rows, dtype=object)
    np.add.at(target, entries.rows, entries.values.astype(object) * values[entries.cols])
    target[7] += 1
    rule = linear_mod(stencil, Model().answer("x", 4 * rows, range(modulus)), target, modulus)
    assert np.flatnonzero(Evaluation(values[None])(rule).low[0] == 0).tolist() == [7]


def test_a_false_certificate_is_a_fault():
    model = Model()
    model.rule("equation {}", linear_mod([[1, 1], [1, 1], [1, 0]], model.answer("x", 2), np.array([0, 1, 0]), 2))
    assert evaluator.verify_certificate(model, np.array([1, 1, 0])).tolist() == [1, 1, 0]
    for weights in ([0, 1, 1], [0, 0, 0], [1, 1]):
        with pytest.raises(InternalFault):
            evaluator.verify_certificate(model, np.array(weights))


def test_the_culprits_of_all_different_are_the_values_that_repeat():
    model = Model()
    model.rule("row {}", all_different(model.answer("cells", (2, 4), range(4)), axis=1))
    decided = {4: 1, 5: 2, 7: 1}
    assert evaluator.Standing(model, decided).broken() == [1]
    assert evaluator.scope(model, 1) == [4, 5, 6, 7]
    assert evaluator.Standing(model, decided).culprits(1) == [4, 7]
