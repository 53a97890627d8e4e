"""Rules that are stated in a loop are lowered together, and still mean what each says."""

import itertools
from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import InternalFault, Model
from puzzlekit.deadline import NEVER
from puzzlekit.model import evaluator
from puzzlekit.model.lowering import like_rules
from puzzlekit.model.lowering.fitting import fit
from puzzlekit.model.lowering.rules import lower
from puzzlekit.testing.backends import check_sample
from puzzlekit.testing.samples import Sample

FORMS = {
    "linear": lambda x, i, j, k, shared: x[i] + k * x[j] <= k + 1,
    "divisors of either sign": lambda x, i, j, k, shared: x[i] // (k or 5) != x[j] % (k or 5),
    "congruence": lambda x, i, j, k, shared: (x[i] + x[j]) % 3 == k % 3,
    "logic": lambda x, i, j, k, shared: pk.implies(x[i] == k, (x[j] > 0) | (x[i] * x[j] == k)),
    "where": lambda x, i, j, k, shared: 7 // pk.where(x[i] > k, 2, 3) > x[j],
    "a sum of a list": lambda x, i, j, k, shared: pk.stack([x[i], k, x[j] * 2]).sum() > 0,
    "a shared part": lambda x, i, j, k, shared: shared[i] + shared.max() * x[j] > k,
    "arrays": lambda x, i, j, k, shared: x[[i, j]] * [1, k] != x[j] + k,
    "all different": lambda x, i, j, k, shared: pk.all_different([x[i], x[j] + k]),
    "huge": lambda x, i, j, k, shared: x[i] * 2 ** (60 + 2 * k) > x[j] * 2**60,
}


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_each_merged_member_fails_where_its_rule_does(form, monkeypatch):
    monkeypatch.setattr(like_rules, "FEWEST", 2)
    model, random = Model(), Random(form)
    x = model.answer("x", 3, range(-1, 3))
    shared = abs(x - 1)
    for _ in range(50):
        model.rule("it holds", FORMS[form](x, *random.sample(range(3), 2), random.randint(-2, 2), shared))
    assert len(lower(model).constraints) < 30
    program = fit(lower(model), (pk.backends.Predicate,), 62, NEVER)
    rows = [(family, row) for family in program.constraints for row in range(len(family))]
    for values in itertools.product(range(-1, 3), repeat=3):
        failed = {int(f.members[row]) for f, row in rows if not f.holds(*(values[v] for v in f.inputs(row)))}
        assert sorted(failed) == evaluator.Standing(model, dict(enumerate(values))).broken()


def test_random_models_keep_their_solutions_when_every_rule_is_merged(monkeypatch):
    monkeypatch.setattr(like_rules, "FEWEST", 1)
    assert all(check_sample("backtracking", Sample(Random(f"merged/{number}"))) for number in range(40))


def test_one_broken_rule_among_many_is_found():
    model = Model()
    x = model.answer("x", 100, range(200))
    for i in range(99):
        model.rule(f"step {i} rises", x[i] < x[i + 1])
    values = np.arange(100)[None]
    evaluator.verify(model, values)
    values[0, 71] = 70
    with pytest.raises(InternalFault, match="step 70 rises"):
        evaluator.verify(model, values)
