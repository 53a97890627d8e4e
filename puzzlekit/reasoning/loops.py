"""Restate the constraints on cycles for reasoning: as a rule at each dot, and one on closing a path too soon.

The solvers see a loop as the border between an inside and an outside. That is quick, but it is not how it is explained.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from puzzlekit.backends.engine import cycles
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.cycles import Acyclic, SingleCycle, arcs_leaving
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

from .tabulating import Cases
from .whole_rules import WholeRule, table_families

LISTED_LINKS = 8
"""A node with more links than this gets no table, so its degree is only checked."""


class Cycles(NamedTuple):
    """A rule member on the cycles of a graph. `kind` is one of those in `engine.cycles`."""

    member: int
    kind: int
    links: Ints
    edges: Ints


def cycles_in(family: f.Constraint | f.Congruence) -> list[Cycles]:
    if isinstance(family, f.Loop):
        kind, edges = cycles.ONE_CYCLE, family.edges
    elif isinstance(family, f.Global) and isinstance(node := family.node, SingleCycle):
        kind, edges = cycles.CYCLE_OR_NONE if node.or_none else cycles.ONE_CYCLE, node.edges
    elif isinstance(family, f.Global) and isinstance(node := family.node, Acyclic):
        kind, edges = cycles.NO_CYCLE, node.edges
    else:
        return []
    rows = zip(family.members.tolist(), family.variables, strict=True)
    is_simple = len(edges) and (edges[:, 0] != edges[:, 1]).all()
    return [Cycles(member, kind, links, edges) for member, links in rows] if is_simple else []


def with_paths(program: Program, tables: Collection[WholeRule]) -> tuple[Program, dict[int, int]]:
    """The program with its cycles in the form that `Engine` takes, and the kind of each of those members."""
    found = {family: cycles_in(family) for family in program.constraints}
    constraints = [family for family, rules in found.items() if not rules]
    kinds: dict[int, int] = {}
    for rule in (rule for rules in found.values() for rule in rules):
        always = np.full(rule.edges.max() + 1, program.size)
        constraints.append(f.Connected(np.append(always, rule.links)[None], np.array([rule.member]), rule.edges))
        if rule.kind != cycles.NO_CYCLE:
            constraints += table_families(list(_degree_rules(program, rule, tables)))
        kinds[rule.member] = rule.kind
    if not kinds:
        return program, {}
    added = np.concatenate([program._added, [[1], [1]]], axis=1)
    return replace(program, _added=added, constraints=tuple(constraints)), kinds


def _degree_rules(program: Program, rule: Cycles, tables: Collection[WholeRule]) -> Iterator[WholeRule]:
    """That a node has two links or none, wherever the puzzle has not said so in words of its own."""
    stated = {frozenset(each.cases.variables) for each in tables if is_degree_rule(each.cases.allowed)}
    may_be_true, links = program.bounds[1].tolist(), np.tile(rule.links, 2)
    for arcs in arcs_leaving(rule.edges).index:
        variables = tuple(link for link in links[arcs[arcs >= 0]].tolist() if may_be_true[link])
        if 0 < len(variables) <= LISTED_LINKS and frozenset(variables) not in stated:
            yield WholeRule((rule.member,), Cases(variables, _two_or_none(len(variables))))


def is_degree_rule(allowed: Ints) -> bool:
    """Whether a table allows just the cases in which two of its variables are true, or none is."""
    wanted = _two_or_none(min(allowed.shape[1], LISTED_LINKS))
    return allowed.shape == wanted.shape and allowed.tobytes() == wanted.tobytes()


@cache
def _two_or_none(width: int) -> Ints:
    return np.array([case for case in product((0, 1), repeat=width) if sum(case) in (0, 2)], np.int64)
