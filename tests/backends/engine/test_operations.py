"""The engine interface, used as reasoning uses it."""

from itertools import permutations

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends.base import UNLIMITED
from puzzlekit.backends.engine import Engine
from puzzlekit.backends.engine import operations as op
from puzzlekit.deadline import NEVER
from puzzlekit.model.lowering.rules import lower

DIFFER, RISE, BIG = range(3)
WIDE = 3


@pytest.fixture
def engine():
    model = pk.Model()
    x, wide = model.answer("x", 3, range(1, 4)), model.answer("wide", (), range(1000))
    model.rule("they differ", pk.all_different(x))
    model.rule("they rise", x[0] < x[1])
    model.rule("it is big", wide >= 100 * x[2])
    return Engine(lower(model))


def started(engine, **options):
    store = engine.new_store(**options).data
    op.begin(store, [], 0)
    return store


def domains(store):
    return [op.bounds(store, variable) for variable in range(4)]


def test_constraints_are_described_by_kind_member_and_scope(engine):
    (group,) = engine.groups(0)
    assert (group.kind, group.member, group.scope) == ("all-different", DIFFER, {0, 1, 2})
    assert (engine.members(), engine.members("linear"), engine.wide) == ([DIFFER, RISE, BIG], [RISE, BIG], {WIDE})


def test_each_change_names_its_variable_and_its_reason(engine):
    store = started(engine)
    op.assume(store, 0, 2)
    rise, _ = op.other_constraint(store, 0, 0)
    mark = op.now(store)
    assert op.propagate(store, rise) == rise
    assert (op.changed(store, mark), engine.constraint(op.reason(store, mark)).member) == (1, RISE)
    assert domains(store)[:3] == [(2, 2), (3, 3), (1, 3)]
    op.strike(store, 0, 0)
    base, bits = op.candidates(store, 2)
    assert [base + place for place in range(8) if bits >> place & 1] == [1, 3]


def test_nested_checkpoints_restore_wide_and_narrow_domains(engine):
    store = started(engine)
    at_first, outer = domains(store), op.checkpoint(store)
    op.remove(store, WIDE, 0)
    between, inner = domains(store), op.checkpoint(store)
    op.remove(store, WIDE, 1)
    op.assume(store, 0, 7)
    assert op.failed(store)
    op.undo(store, inner)
    assert (domains(store), op.failed(store)) == (between, False)
    op.remove(store, WIDE, 999)
    op.undo(store, outer)
    assert domains(store) == at_first != between


def test_a_member_that_is_off_does_nothing(engine):
    store = started(engine, off=[DIFFER])
    op.assume(store, 0, 1)
    assert (op.strike(store, 0, 0), op.bounds(store, 2)) == (0, (1, 3))


def test_search_finds_what_brute_force_finds(engine):
    found = np.array(list(engine.solutions({WIDE: 300}, 99, UNLIMITED, NEVER, unlike=(2, 2))))
    expected = [[*x, 300] for x in permutations((1, 2, 3)) if x[0] < x[1] and x[2] != 2]
    assert sorted(found.tolist()) == expected
