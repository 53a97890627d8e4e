import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit import Model, ModelError, Unsupported, all_different, connected, single_loop
from puzzlekit.backends import (
    AllDifferent,
    Congruence,
    Connected,
    Element,
    Linear,
    Operation,
    Predicate,
    Reified,
    Sum,
    Table,
)
from puzzlekit.deadline import NEVER
from puzzlekit.model.lowering.fitting import fit, tabulated
from puzzlekit.model.lowering.rules import lower
from puzzlekit.testing.samples import Sample

ARITHMETIC = (Linear, Sum, Reified, Operation, Element)


def holds(program, declared):
    """Work out the definitions, see that each keeps to its bounds, and test the constraints."""
    values = [*declared, *program._added[0].tolist()]
    for family in program.definitions:
        for row, result in enumerate(family.results.tolist()):
            values[result] = family.function(row)([values[each] for each in family.inputs(row)])
            assert values[result] in program.values(result)
    rows = ((family, row) for family in program.constraints for row in range(len(family)))
    return all(family.function(row)([values[each] for each in family.inputs(row)]) for family, row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("takes", [(Table,), (Predicate,), (*ARITHMETIC, Connected, Table), (*ARITHMETIC, Predicate)])
@given(random=st.randoms(use_true_random=True))
def test_a_fitted_program_has_only_what_is_taken_and_the_same_solutions(takes, random):
    sample = Sample(random)
    program = fit(lower(sample.model), takes, random.choice([12, 62]), NEVER)
    assert {type(family) for family in (*program.definitions, *program.constraints)} <= set(takes)
    assert program.bounds.dtype == np.int64
    listed = tabulated(program, 50, NEVER)
    for values in itertools.islice(itertools.product(*sample._domains), 0, None, 3):
        assert holds(program, values) == holds(listed, values) == all(rule.value(values) for rule in sample._rules)


def test_a_loop_by_its_faces_is_still_one_loop():
    model = Model()
    model.rule("one loop", single_loop(model.answer("h", (3, 2)), model.answer("v", (2, 3))))
    program = fit(lower(model), (*ARITHMETIC, Connected), 62, NEVER)
    assert sum(holds(program, values) for values in itertools.product([0, 1], repeat=12)) == 13


def test_structure_survives_lowering():
    model = Model()
    x = model.answer("x", 4, range(3))
    model.rule("sums", (x[:-1] + 2 * x[1:]) % 3 == 1)
    model.rule("diagonals", all_different(x + np.arange(4)))
    program = lower(model)
    assert [type(family) for family in program.constraints] == [Congruence, AllDifferent]
    assert program.size == 4


def test_what_cannot_be_held_is_refused():
    model = Model()
    x = model.answer("x", 12, range(10))
    model.rule("huge", (x * [10**30 + each for each in range(12)]).sum() == 5)
    with pytest.raises(Unsupported, match="past 62 bits"):
        fit(lower(model), (*ARITHMETIC, Table), 62, NEVER)


def test_connected_cannot_be_negated():
    model = Model()
    model.rule("apart", ~connected(model.answer("x", 3)))
    with pytest.raises(ModelError, match="a rule of its own"):
        lower(model)
