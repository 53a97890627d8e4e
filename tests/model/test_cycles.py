"""One cycle and no cycle, on small graphs of any shape, against every subset of their edges."""

from itertools import combinations, product

import pytest

import puzzlekit
from puzzlekit import Model, ModelError, acyclic, single_cycle

BACKENDS = ["sat", "cpsat", "python-constraint", "backtracking", "backtracking:prune=prefix"]
GRAPHS = {
    "complete": list(combinations(range(4), 2)),
    "two triangles at a point": [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)],
    "apart, with a double edge and a self-loop": [(0, 1), (1, 0), (7, 7), (10, 11), (11, 12), (12, 10)],
    "no edges": [],
}


def is_cycle(edges):
    ends = [node for edge in edges for node in edge]
    reached = set(ends[:1])
    for _ in edges:
        reached |= {node for edge in edges if reached & set(edge) for node in edge}
    return bool(edges) and all(ends.count(node) == 2 and node in reached for node in ends)


def is_forest(edges):
    return not any(is_cycle(part) for size in range(len(edges)) for part in combinations(edges, size + 1))


RULES = {
    "one": (single_cycle, is_cycle),
    "one or none": (lambda x, edges: single_cycle(x, edges, or_none=True), lambda edges: not edges or is_cycle(edges)),
    "none": (acyclic, is_forest),
}


def model_of(rule, edges, **options):
    model = Model()
    model.rule("the rule holds", rule(model.answer("x", len(edges)), edges, **options))
    return model


def subsets(edges, passes):
    every = product((0, 1), repeat=len(edges))
    return [links for links in every if passes([edge for edge, link in zip(edges, links, strict=True) if link])]


def found(model, backend):
    return sorted(tuple(each["x"].tolist()) for each in puzzlekit.solutions(model, backend))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("rule", RULES)
def test_all_solutions_are_those_of_brute_force(rule, backend):
    constraint, passes = RULES[rule]
    tries_every_depth = rule == "none" and backend not in ("sat", "cpsat")
    for edges in [[(0, 1), (1, 2), (2, 0), (1, 0), (2, 2)]] if tries_every_depth else GRAPHS.values():
        assert found(model_of(constraint, edges), backend) == subsets(edges, passes)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("graph", list(GRAPHS)[:-1])
def test_a_partial_answer_is_wrong_only_if_nothing_mends_it(rule, graph):
    (constraint, passes), edges = RULES[rule], GRAPHS[graph]
    model, right = model_of(constraint, edges), subsets(edges, passes)
    for links in [*product((0, 1), repeat=6), *product((None, 1), repeat=6)]:
        mendable = any(all(link in (None, one) for link, one in zip(links, each, strict=True)) for each in right)
        is_wrong = puzzlekit.check(model, answer={"x": list(links)}).status == "wrong"
        assert is_wrong != mendable or (None in links and not is_wrong)


@pytest.mark.parametrize("backend", BACKENDS)
def test_faces_change_no_solution(backend):
    edges = GRAPHS["complete"]
    faces = [[node for node in range(4) if node not in edge] for edge in edges]  # each is named by the node opposite
    assert found(model_of(acyclic, edges, faces=faces), backend) == subsets(edges, is_forest)


def test_each_edge_needs_a_link():
    with pytest.raises(ModelError, match="has 2 links, but 1 pairs"):
        acyclic(Model().answer("x", 2), [(0, 1)])
