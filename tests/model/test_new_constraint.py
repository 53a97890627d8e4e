"""A constraint with only a node, a decomposition and a judge works on every backend and in hints."""

import itertools

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import InternalFault, Model, ModelError
from puzzlekit.backends import Backend, Element, Linear, Operation, Reified, Sum
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.cpsat import CpSat
from puzzlekit.backends.python_constraint import PythonConstraint
from puzzlekit.backends.sat import Sat
from puzzlekit.model.constraints.base import Global, lines
from puzzlekit.model.evaluator.registry import at_fault, may_hold
from puzzlekit.model.lowering.rules import lower

BACKENDS = ["auto", "sat", "cpsat", "python-constraint", "backtracking", "backtracking:prune=prefix"]


class Rising(Global):
    name = "rising()"

    def decompose(self, row, new):
        yield row[:-1] < row[1:]


@may_hold.register
def _may_rise(node: Rising, low, high):
    return all(least < most for least, most in zip(low, high[1:], strict=False))


@at_fault.register
def _first_fall(node: Rising, low, high):
    return next([place, place + 1] for place in range(len(low)) if low[place] >= high[place + 1])


class Halves(Global):
    """Some of the values add up to half of them all. Its decomposition needs helpers, and another new constraint."""

    name = "halves()"

    def decompose(self, row, new):
        chosen = new.helper(row.size)
        yield 2 * (chosen * row).sum() == row.sum()
        yield Rising(pk.stack([0, chosen.sum()]))


@may_hold.register
def _may_halve(node: Halves, low, high):
    return low != high or can_halve(low)


def can_halve(values):
    parts = (part for size in range(1, len(values) + 1) for part in itertools.combinations(values, size))
    return any(2 * sum(part) == sum(values) for part in parts)


def rises(values):
    return all(a < b for a, b in itertools.pairwise(values))


def model_of(condition, shape=3, given=()):
    model = Model()
    model.rule("the rule holds", condition(model.answer("x", shape, range(1, 5), given=given)))
    return model


def found(model, backend):
    return sorted(tuple(each["x"].ravel().tolist()) for each in pk.solutions(model, backend))


CASES = {
    "a rule": (Rising, 3, rises),
    "negated": (lambda x: ~Rising(x), 3, lambda v: not rises(v)),
    "on sums": (lambda x: Rising(x * [3, 2, 1] + 1), 3, lambda v: 3 * v[0] < 2 * v[1] < v[2]),
    "each column": (lambda x: Rising(lines(x, 0, "rising()")), (2, 2), lambda v: rises(v[::2]) and rises(v[1::2])),
    "counted": (lambda x: Rising(x).sum() == 1, (2, 2), lambda v: rises(v[:2]) != rises(v[2:])),
    "with helpers": (lambda x: Halves(x) & (x[0] * x[1] > 1), 3, lambda v: can_halve(v) and v[0] * v[1] > 1),
}


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("case", CASES)
def test_every_backend_finds_all_its_solutions(case, backend):
    condition, shape, holds = CASES[case]
    model = model_of(condition, shape)
    expected = list(filter(holds, itertools.product(range(1, 5), repeat=int(np.prod(shape)))))
    assert found(model, backend) == expected
    assert pk.count(model, backend).count == len(expected)


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_objective_survives_the_helpers(backend):
    model = Model()
    x = model.answer("x", 3, range(1, 5))
    model.rule("they can be halved", Halves(x))
    model.maximise(x[0] * x[1] - x[2])
    best = max(a * b - c for a, b, c in itertools.product(range(1, 5), repeat=3) if can_halve([a, b, c]))
    assert pk.solve(model, backend, best=True).objective == best


@pytest.mark.parametrize(
    ("condition", "given", "solution"),
    [(Rising, {2: 3}, [1, 2, 3]), (Halves, {0: 1, 1: 1}, [1, 1, 2]), (Halves, {0: 4, 1: 3}, [4, 3, 1])],
)
def test_hints_use_it_and_name_its_rule(condition, given, solution):
    model = model_of(condition, given=given)
    steps = pk.explain(model).steps
    placed = {fact.index[0]: fact.value for step in steps for fact in step.facts if fact.op == "="}
    assert given | placed == dict(enumerate(solution))
    assert "the rule holds" in {rule for step in steps for rule in step.rules}
    assert pk.hint(model).steps
    assert pk.grade(model).status == "solved"


def test_a_clash_and_a_wrong_answer_name_its_rule():
    assert "the rule holds" in pk.hint(model_of(Halves, given={0: 1, 1: 1, 2: 1})).conflict
    assert pk.check(model_of(Rising), answer=[1, 4, 2]).broken == ["the rule holds: see x 2, x 3"]


def test_with_helpers_it_cannot_be_negated():
    with pytest.raises(ModelError, match=r"halves\(\) must be a rule of its own"):
        pk.solve(model_of(lambda x: ~Halves(x)))


def test_only_a_backend_that_names_it_is_given_it():
    class Silent(Backend):
        name = "silent"

        def solutions(self, job):
            yield from ()

    class Native(Silent):
        takes = (Rising, Linear)

    program = lower(model_of(Rising))
    assert [type(family) for family in Silent(program).program.constraints] == [Linear]
    (family,) = Native(program).program.constraints
    assert (type(family.node), family.inputs(0)) == (Rising, [0, 1, 2])


@pytest.mark.parametrize("backend", [Backtracking, Sat, CpSat, PythonConstraint])
def test_a_backend_that_claims_it_and_has_no_case_for_it_raises(backend):
    class Boaster(backend):
        takes = (*backend.takes, Rising)

    with pytest.raises(InternalFault, match="backend has no case for Rising"):
        Boaster(lower(model_of(Rising)))


def test_a_missing_judge_or_decomposition_raises():
    class Unfinished(Global):
        pass

    with pytest.raises(InternalFault, match="Unfinished has no decomposition"):
        pk.solve(model_of(Unfinished))
    with pytest.raises(InternalFault, match="evaluator has no case for Unfinished"):
        pk.check(model_of(Unfinished), answer=[1, 2, 3])


def test_an_unknown_kind_of_expression_raises():
    class Strange(pk.Expr):
        pass

    model = model_of(lambda x: Strange((), (0, 1), [x]))
    with pytest.raises(InternalFault, match="lowering has no case for Strange"):
        pk.solve(model)
    with pytest.raises(InternalFault, match="evaluator has no case for Strange"):
        pk.check(model, answer=[1, 2, 3])


def test_connectivity_and_loops_decompose_for_a_backend_with_only_arithmetic():
    class Arithmetic(Sat):
        takes = (Linear, Sum, Reified, Operation, Element)

    shading, loop = Model(), Model()
    shading.rule("one piece", pk.connected(shading.answer("x", (3, 3))))
    loop.rule("one loop", pk.single_loop(loop.answer("across", (3, 2)), loop.answer("down", (2, 3))))
    assert (pk.count(shading, Arithmetic).count, pk.count(loop, Arithmetic).count) == (218 + 1, 13)  # OEIS A059525
