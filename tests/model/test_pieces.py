"""Each condition on pieces has the same solutions as brute force, on every backend and for the evaluator."""

import itertools
from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Grid, Model, ModelError, division, pieces
from puzzlekit.backends.engine import Engine
from puzzlekit.backends.sat.session import Session, Switch
from puzzlekit.deadline import NEVER
from puzzlekit.model.evaluator import Standing
from puzzlekit.model.lowering.rules import lower

NATIVE = ["auto", "backtracking", "sat"]
DECOMPOSED = ["cpsat", "python-constraint", "backtracking:prune=prefix"]


def parts(nodes, edges):
    """For each true node, the set of those that it is joined to."""
    found = {node: frozenset([node]) for node in nodes}
    for a, b in edges:
        if a in found and b in found:
            found |= dict.fromkeys(merged := found[a] | found[b], merged)
    return found


def cases(random, count):
    """Pairs of a condition on `Pieces` and the same thing said of `parts`."""
    some = random.sample(range(count), random.randint(0, min(count, 3)))
    sizes, most = ([random.randint(least, 4) for _ in some] for least in (0, 1))
    pairs = [(random.randrange(count), random.randrange(count)) for _ in range(2)]
    wanted, number = [random.randint(0, 1) for _ in pairs], random.randint(0, 3)

    def have(found, sizes):
        return [len(found.get(node, ())) for node in some] == sizes

    def one_each(found):
        return found.keys() >= set(some) and all(len(piece & set(some)) == 1 for piece in found.values())

    groups = [[(node + step) % count for step in range(place, 4, place + 1)] for place, node in enumerate(some)]

    def total(found, group):
        return len(set().union(*(found.get(node, ()) for node in group)))

    return {
        "totals": (lambda p: p.have_total(sizes, groups), lambda f: [total(f, group) for group in groups] == sizes),
        "sizes": (lambda p: p.have_size(sizes, at=some), lambda f: have(f, sizes)),
        "one size": (
            lambda p: p.have_size(most[0] if most else 2),
            lambda f: [len(f.get(node, ())) for node in range(count)] == [most[0] if most else 2] * count,
        ),
        "one each": (lambda p: p.hold_one_each(some), one_each),
        "at most": (
            lambda p: p.hold_one_each(some, most),
            lambda f: one_each(f) and all(len(f[node]) <= size for node, size in zip(some, most, strict=True)),
        ),
        "islands": (
            lambda p: p.have_size(most, at=some).all() & p.hold_one_each(some, most),
            lambda f: one_each(f) and have(f, most),
        ),
        "join": (lambda p: p.join(pairs, wanted), lambda f: [b in f.get(a, ()) for a, b in pairs] == wanted),
        "number": (lambda p: p.number(number), lambda f: len(set(f.values())) == number),
        "reach": (lambda p: p.reach(some), lambda f: all(piece & set(some) for piece in f.values())),
    }


def random_model(case, seed, count, flags):
    """A graph that may have loops and double edges. Of its nodes and links, `flags` are open and the rest true."""
    random = Random(f"{case} {seed}")
    edges = [(random.randrange(count), random.randrange(count)) for _ in range(count + count // 2)]
    total = count + len(edges)
    open_ = random.sample([range(count), range(count, total), range(total)][seed % 3], min(flags, count))
    condition, holds = cases(random, count)[case]
    model = Model()
    x = model.answer("x", len(open_))
    row = pk.stack([x[open_.index(place)] if place in open_ else 1 for place in range(total)])
    model.rule("the rule holds", condition(pieces(row[:count], edges, row[count:])))
    expected = []
    for values in itertools.product((0, 1), repeat=len(open_)):
        off = {place for place, value in zip(open_, values, strict=True) if not value}
        if holds(parts(set(range(count)) - off, [edge for at, edge in enumerate(edges, count) if at not in off])):
            expected.append(values)
    return model, expected


def found(model, backend):
    return sorted(
        tuple(np.concatenate([*map(np.ravel, each.values())]).tolist()) for each in pk.solutions(model, backend)
    )


CASES = list(cases(Random(0), 1))


@pytest.mark.slow
@pytest.mark.parametrize("backend", NATIVE)
@pytest.mark.parametrize("case", CASES)
def test_random_graphs_agree_with_brute_force(case, backend):
    for seed in range(6 if case == "number" else 24):
        model, expected = random_model(case, seed, 4 if case == "number" else 6, 6)
        assert found(model, backend) == expected, seed


@pytest.mark.parametrize("backend", DECOMPOSED)
@pytest.mark.parametrize("case", CASES)
def test_the_decompositions_agree_with_brute_force(case, backend):
    for seed in range(3):
        model, expected = random_model(case, seed, 4 if backend == "cpsat" else 2, 3)
        assert found(model, backend) == expected, seed


@pytest.mark.parametrize("case", CASES)
def test_the_judge_is_exact_on_whole_answers_and_never_blames_a_start_that_can_be_finished(case):
    for seed in range(6):
        model, expected = random_model(case, seed, 5, 4)
        for values in itertools.product((0, 1), repeat=4):
            assert bool(Standing(model, dict(enumerate(values))).broken()) == (values not in expected)
        for values in expected:
            assert not Standing(model, dict(enumerate(values[:2]))).broken()


def divided(rows, cols):
    model = Model()
    return model, division(model.answer("right", (rows, cols - 1)), model.answer("below", (rows - 1, cols)))


@pytest.mark.parametrize("backend", [*NATIVE, "cpsat"])
def test_divisions_are_counted_as_published(backend):
    model, cut = divided(2, 3)
    model.rule("no border has a loose end", cut.have_no_loose_ends())
    assert pk.count(model, backend).count == 74  # OEIS A078469
    model, cut = divided(4, 4 if backend in NATIVE else 2)
    model.rule("no border has a loose end", cut.have_no_loose_ends())
    model.rule("the piece at {} has four cells", cut.have_size(4))
    assert pk.count(model, backend).count == (117 if backend in NATIVE else 4)  # OEIS A230031


@pytest.mark.parametrize("backend", NATIVE)
@pytest.mark.parametrize("most", [6, 20, 200])
def test_neighbouring_pieces_can_be_told_to_differ_in_size(backend, most):
    model, cut = divided(2, 3)
    size = model.helper("size", (2, 3), range(1, most + 1))
    parted, one, other = cut.neighbours(size)
    model.rule("the piece at {} has its size", cut.have_size(size))
    model.rule("pieces that touch differ in size", pk.implies(parted, one != other))
    edges = Grid(2, 3).pairs().index.tolist()
    expected = []
    for borders in itertools.product((0, 1), repeat=len(edges)):
        piece = parts(range(6), [edge for edge, border in zip(edges, borders, strict=True) if not border])
        if all(len(piece[a]) != len(piece[b]) for (a, b), border in zip(edges, borders, strict=True) if border):
            expected.append(borders)
    assert found(model, backend) == expected


@pytest.mark.parametrize("backend", NATIVE)
def test_a_large_size_is_met_exactly(backend):
    model = Model()
    size = model.answer("size", (), range(40))
    model.rule("it is the size", pieces(model.answer("x", 30)).have_size(size, at=[0]))
    model.rule("the true ones come first", model["x"][1:] <= model["x"][:-1])
    assert found(model, backend) == [(n, *[1] * n, *[0] * (30 - n)) for n in range(31)]


def test_a_piece_has_one_value_and_reaches_the_edge():
    model = Model()
    shaded, colour = model.answer("shaded", (1, 3)), model.answer("colour", (1, 3))
    model.rule("each piece has one colour", pieces(shaded).agree(colour))
    assert pk.count(model).count == 5 * 8 + 2 * 4 + 2
    model = Model()
    model.rule("each piece reaches the edge", pieces(model.answer("shaded", (3, 3))).reach())
    assert pk.count(model).count == 2**9 - 2**4


def test_a_wrong_answer_points_at_the_piece():
    model = Model()
    land = pieces(model.answer("x", (1, 5)))
    model.rule("the first has one cell", land.have_size(1, at=[(0, 0)]))
    model.rule("each has a mark", land.hold_one_each([(0, 0)]))
    broken = pk.check(model, answer=[[1, 1, 0, 0, 1]]).broken
    assert broken == ["the first has one cell: see r1c1, r1c2", "each has a mark: see r1c5"]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda x: pieces(x).have_size([1, 2], at=[(0, 0)]), "needs sizes of shape"),
        (lambda x: pieces(x).have_size(1, at=[(5, 0)]), "off the board"),
        (lambda x: pieces(x).have_size(1)[0], "with all its conditions"),
        (lambda x: ~pieces(x).have_size(1), "rule of its own"),
        (lambda x: pieces(x).hold_one_each([(0, 0), (0, 0)]), "cells that all differ"),
        (lambda x: pieces(x, [(0, 9)]).number(1), "names another"),
        (lambda x: pieces(x.ravel()).reach(), "only a grid has an edge"),
        (lambda x: division(x, x).number(1), "needs shapes"),
    ],
)
def test_a_misuse_is_named(rule, message):
    def solve():
        model = Model()
        model.rule("it holds", rule(model.answer("x", (2, 2))))
        pk.solve(model)

    with pytest.raises(ModelError, match=message):
        solve()


def test_a_hint_marks_the_cells_near_the_piece_and_not_the_whole_board():
    model = Model()
    x = model.answer("x", (9, 9), given={(0, 0): 1, (0, 1): 0})
    model.rule("the corner's piece has two cells", pieces(x).have_size(2, at=[(0, 0)]))
    step = pk.hint(model).steps[0]
    assert pk.Fact("x", (1, 0), "=", 1) in step.facts
    assert {(0, 0), (0, 1)} <= {index for _, index in step.involved} <= {(r, c) for r in range(3) for c in range(3 - r)}


@pytest.mark.parametrize("members", [(0,), (1,), (0, 2), (1, 2), (0, 1, 2)], ids=str)
def test_each_size_can_be_switched_off_alone(members):
    """Generators and explanations leave rule members out, so one must not lean on another."""
    model = Model()
    model.rule("the piece at {} has its size", pieces(model.answer("x", 3)).have_size([2, 3, 0]))
    program, off = lower(model), {0, 1, 2}.difference(members)
    expected = [
        values
        for values in itertools.product((0, 1), repeat=3)
        if all(len(parts(np.flatnonzero(values), [(0, 1), (1, 2)]).get(at, ())) == (2, 3, 0)[at] for at in members)
    ]
    assert sorted(tuple(each) for each in Engine(program).solutions({}, 8, 1000, NEVER, off)) == expected
    with Session(program, switched=range(3)) as session:
        answer = session.solve(map(Switch, members))
    assert expected == [] if answer is None else tuple(answer) in expected
