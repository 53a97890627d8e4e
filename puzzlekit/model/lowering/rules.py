"""Lower a model to a program: each rule becomes the constraints that make it hold."""

from dataclasses import replace

import numpy as np

from puzzlekit.model import nodes
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.lowering.affine import SAFE
from puzzlekit.model.lowering.builder import Builder
from puzzlekit.model.lowering.conditions import Conditions, whole_block
from puzzlekit.model.lowering.like_rules import merged
from puzzlekit.model.lowering.program import Objective, Program
from puzzlekit.model.lowering.values import Values
from puzzlekit.model.model import Model


def lower(model: Model) -> Program:
    """The model's program, which models that differ only in givens share."""
    if Program not in model._cache:
        model._cache[Program] = _program(model)
    program: Program = model._cache[Program]
    return program


def _program(model: Model) -> Program:
    builder = Builder(Program(tuple(model._blocks), np.zeros((2, 0), np.int64), (), (), None))
    values = Values(builder)
    conditions = Conditions(builder, values)
    for condition, members in merged(model._rules):
        if isinstance(condition, LinearMod):
            conditions.require_system(condition, members)
        else:
            entries = np.arange(condition.size) if condition._present is None else np.flatnonzero(condition._present)
            numbers = entries + members.start if isinstance(members, range) else members[entries]
            conditions.require(condition, entries, numbers)
    objective = _objective(model, builder, values)
    return replace(builder.finish(), objective=objective)


def _objective(model: Model, builder: Builder, values: Values) -> Objective | None:
    expr, sign = model._objective, -1 if model._maximise else 1
    if expr is None:
        return None
    block = whole_block(expr.operand) if isinstance(expr, nodes.Reduce) and expr.op == "+" else None
    if block and max(-expr._low, expr._high) < SAFE:
        return Objective(block, np.broadcast_to(np.int64(sign), len(block)))
    form = values(expr).tidy(builder.bounds)
    return Objective(form.variables[0], form.coefficients[0] * sign)
