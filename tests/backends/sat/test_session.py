import itertools
from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends.base import OutOfSteps
from puzzlekit.backends.sat.session import Fact, Session, Switch
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.model.lowering.rules import lower

WIDE = (0, 500, 1000)
LOOPS = [(1, 0, 1, 0, 1, 1, 0), (0, 1, 0, 1, 0, 1, 1), (1, 1, 1, 1, 1, 0, 1)]


def stretches(values):
    return [len(list(run)) for value, run in itertools.groupby(values) if value]


def on_flags():
    model = pk.Model()
    x = model.answer("x", 7)
    rules = [
        (pk.connected(x), lambda v: len(stretches(v)) <= 1),
        (pk.single_loop(x[:4].reshape(2, 2), x[4:].reshape(1, 3)), lambda v: v in LOOPS),
        (pk.runs(x[:5], [1, 2]), lambda v: stretches(v[:5]) == [1, 2]),
        (x.sum() == 4, lambda v: sum(v) == 4),
        (x.sum() <= 1, lambda v: sum(v) <= 1),
        (x[2:].any(), lambda v: any(v[2:])),
        (x.sum() % 2 == 1, lambda v: sum(v) % 2 == 1),
    ]
    return model, [range(2)] * 7, rules


def on_numbers():
    model = pk.Model()
    x, y, z = model.answer("x", 3, range(4)), model.answer("y", (), WIDE), model.answer("z", (), range(4))
    rules = [
        (pk.all_different([*x, z]), lambda v: len({*v[:3], v[4]}) == 4),
        (pk.table(x[:2], [(0, 1), (2, 2), (3, 9)]), lambda v: v[:2] in [(0, 1), (2, 2)]),
        (x[0] * 250 <= y, lambda v: v[0] * 250 <= v[3]),
        (x[1] * x[2] != z, lambda v: v[1] * v[2] != v[4]),
        (pk.predicate(lambda a, b: a % 3 == b, y + z * 3000, x[2]), lambda v: v[3] % 3 == v[2]),
        (x[2] < z, lambda v: v[2] < v[4]),
    ]
    return model, [range(4)] * 3 + [WIDE, range(4)], rules


@pytest.mark.parametrize("make", [on_flags, on_numbers])
def test_answers_and_cores_against_brute_force(make):
    model, domains, rules = make()
    for condition, _ in rules:
        model.rule("a rule", condition)
    cases, random, cores = set(itertools.product(*domains)), Random(1), 0

    def meeting(assumptions):
        left = cases
        for each in assumptions:
            if isinstance(each, Fact):
                left = {v for v in left if (v[each.variable] == each.value) == each.equal}
            elif each.on:
                left = set(filter(rules[each.member][1], left))
        return left

    with Session(lower(model), range(len(rules))) as session:
        for _ in range(150):
            asked = [Switch(member, random.random() < 0.7) for member in random.sample(range(len(rules)), 2)]
            for variable in random.choices(range(len(domains)), k=random.randint(0, 4)):
                asked.append(Fact(variable, random.choice([*domains[variable], 0, 1, 7]), random.random() < 0.5))
            found, core = session.solve(asked), session.core(asked)
            assert (found is None) == (core is not None) == (not meeting(asked))
            if core is None:
                assert tuple(found.tolist()) in meeting(asked)
                if random.random() < 0.3:
                    session.exclude(found)
                    cases.remove(tuple(found.tolist()))
                continue
            least, cores = session.minimise(core), cores + 1
            assert set(least) <= set(core) <= set(asked)
            assert not meeting(least)
            assert all(meeting(set(least) - {each}) for each in least)
    assert 20 < cores < 130


def test_givens_and_fixed_assumptions_are_in_no_core():
    model = pk.Model()
    x = model.answer("x", 3, range(3))
    model.rule("they rise", x[:-1] < x[1:])
    session = Session(lower(model), [0, 1], givens={0: 1})
    assert session.solve([Switch(0), Fact(2, 0)]).tolist() == [1, 2, 0]
    session.fix([Switch(0)])
    assert session.core([Switch(1)]) == [Switch(1)]


def test_a_question_that_runs_out_leaves_the_session_usable():
    model = pk.Model()
    seats = model.answer("seats", (13, 12))
    model.rule("a hole takes one pigeon", seats.sum(axis=0) <= 1)
    model.rule("a pigeon has a hole", seats.any(axis=1))
    session, everyone = Session(lower(model), range(12, 25)), [Switch(member) for member in range(12, 25)]
    with pytest.raises(OutOfSteps):
        session.solve(everyone, conflicts=100)
    assert 100 <= session.conflicts < 200
    with pytest.raises(Undecided, match="time"):
        session.solve(everyone, deadline=Deadline(0.02))
    assert np.sum(session.solve(everyone[1:])) == 12
