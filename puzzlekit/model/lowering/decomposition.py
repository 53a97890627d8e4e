"""Replace the families that a backend does not take by the decompositions of their constraints."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit.model.blocks import Block, Ints
from puzzlekit.model.constraints.all_different import AllDifferent
from puzzlekit.model.constraints.automaton import Automaton
from puzzlekit.model.constraints.base import Global
from puzzlekit.model.constraints.connected import Connected
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.constraints.loop import Loop
from puzzlekit.model.declarations import declared_block
from puzzlekit.model.expr import Expr
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.builder import Builder
from puzzlekit.model.lowering.conditions import Conditions
from puzzlekit.model.lowering.program import Program
from puzzlekit.model.lowering.values import ProgramVariables, Values


def decomposed(program: Program, is_unwanted: Callable[[f.Constraint | f.Congruence], bool]) -> Program:
    """The program with each unwanted family decomposed, and so on for those that the decompositions bring in."""
    if not any(map(is_unwanted, program.constraints)):
        return program
    workspace = _Workspace(program)
    builder, waiting, kept = workspace.builder, list(reversed(program.constraints)), []
    while waiting:
        if is_unwanted(family := waiting.pop()):
            workspace.decompose(family)
            waiting += reversed(builder.constraints)
            builder.constraints.clear()
        else:
            kept.append(family)
    builder.constraints += kept
    return _with_helpers(builder.finish(), workspace.helpers)


class _Workspace:
    def __init__(self, program: Program) -> None:
        self.builder = Builder(program)
        self.helpers: list[Block] = []
        self._values = Values(self.builder)

    def define(self, expr: Expr) -> Expr:
        return self._values.define(expr)

    def parities(self, flags: Expr) -> Expr:
        return self._values.parities(flags)

    def helper(self, shape: int | tuple[int, ...], domain: Iterable[int] | type[bool] = bool) -> Expr:
        block = declared_block("a decomposition's helper", self.builder.size, shape, domain, None, is_answer=False)
        self.helpers.append(block)
        return ProgramVariables(self.builder, self.builder.add(block.bounds()).reshape(block.shape))

    def require(self, holds: Expr) -> None:
        Conditions(self.builder, self._values).require(holds, np.arange(holds.size), np.full(holds.size, -1))

    def decompose(self, family: f.Constraint | f.Congruence) -> None:
        ids, members = np.array(family.variables, np.int64), np.array(family.members, np.int64)
        present = ids >= 0  # the padding repeats a real variable, so that it never widens the bounds
        rows: Expr = ProgramVariables(
            self.builder, np.where(present, ids, ids.max(initial=0)), None if present.all() else present
        )
        if isinstance(family, f.Congruence):
            condition = LinearMod(family.matrix, rows, family.target, family.modulus).decompose(rows)
        else:
            rows = rows + family.offsets if isinstance(family, f.AllDifferent) else rows
            condition = _node(family, rows).decompose_rows(rows, self)
        conditions = Conditions(self.builder, self._values, find_congruences=not isinstance(family, f.Congruence))
        conditions.require(condition, np.arange(len(members)), members)


def _node(family: f.Constraint, rows: Expr) -> Global:
    match family:
        case f.Global():
            return family.node
        case f.AllDifferent():
            return AllDifferent(rows)
        case f.Automaton():
            return Automaton(rows, family.machine)
        case f.Connected():
            return Connected(rows, family.edges)
        case f.Loop():
            return Loop(rows, family.grid)
    raise f.unknown(family, "decomposition")


def _with_helpers(program: Program, helpers: list[Block]) -> Program:
    """Renumber the variables so that the helpers are declared ones, since every later one must have a definition."""
    if not helpers:
        return program
    is_declared = np.arange(program.size) < program.declared
    for block in helpers:
        is_declared[block.start : block.stop] = True
    renumbered = np.full(program.size + 1, -1)  # the last entry is for the padding id, -1
    renumbered[np.argsort(~is_declared, kind="stable")] = np.arange(program.size)

    def moved(user: Any) -> Any:
        fields: dict[str, Ints] = {"variables": renumbered[np.asarray(user.variables, np.int64)]}
        if isinstance(user, f.Definition):
            fields["results"] = renumbered[user.results]
        return replace(user, **fields)

    blocks = list(program._blocks)
    for block in helpers:
        blocks.append(replace(block, start=blocks[-1].stop if blocks else 0))
    return Program(
        tuple(blocks),
        program.bounds[:, ~is_declared],
        tuple(map(moved, program.definitions)),
        tuple(map(moved, program.constraints)),
        program.objective and moved(program.objective),
    )
