"""Hints and explanations of random models, against brute force."""

from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.testing.samples import Sample


def places(model):
    return [(block.name, index) for block in model._blocks if block.is_answer for index in np.ndindex(block.shape)]


def names_of(model, variable):
    block = model._block_of(variable)
    return block.name, block.index(variable)


def as_answer(model, values):
    arrays = {block.name: np.full(block.shape, None) for block in model._blocks if block.is_answer}
    for (name, index), value in values.items():
        arrays[name][index] = value
    return {name: array.tolist() for name, array in arrays.items()}


def check(seed):
    random = Random(seed)
    sample = Sample(random)
    model, names = sample.model, places(sample.model)
    solutions = [dict(zip(names, answer, strict=True)) for answer in sample.answers()]
    if not solutions:
        told = pk.explain(model)
        assert (told.status, bool(told.conflict), pk.grade(model).status) == ("unsolvable", True, "unsolvable")
        return
    assert pk.grade(model).status == "solved"
    entries = {name: random.choice(solutions)[name] for name in names if random.random() < 0.4}
    solutions = [each for each in solutions if entries.items() <= each.items()]
    told = pk.explain(model, as_answer(model, entries))
    assert bool(told.mistakes) == (not solutions), sample.lines
    if not solutions:
        return
    facts = [fact for step in told.steps for fact in step.facts]
    for array, index, op, value in facts:
        assert all((each[array, index] == value) == (op == "=") for each in solutions), sample.lines
    blocks = {block.name: block for block in model._blocks}
    choices = {(name, at) for name, at in names if len(blocks[name].values(blocks[name].variable(at))) > 1}
    given = {names_of(model, variable) for variable in model._givens}
    forced = {name for name in choices - entries.keys() - given if len({each[name] for each in solutions}) == 1}
    assert sorted(fact[:2] for fact in facts if fact.op == "=") == sorted(forced), sample.lines
    assert ("Nothing more is forced" in told.summary) == (len(solutions) > 1)
    steps = pk.hint(model, as_answer(model, entries)).steps
    assert any(fact.op == "=" for fact in steps[-1].facts) if forced else not steps


@pytest.mark.parametrize("first", [0, 100])
def test_exactly_what_all_solutions_share_is_placed(first, tier):
    for seed in range(first, first + 100):
        check(seed + 1000 * (tier == "plain"))
