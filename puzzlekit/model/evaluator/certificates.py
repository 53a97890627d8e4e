"""Check what elimination says of linear rules: that they have no solution, or that a pattern changes nothing."""

import numpy as np

from puzzlekit.errors import InternalFault
from puzzlekit.model import nodes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.evaluator.linear_mod import product
from puzzlekit.model.model import Model


def verify_certificate(model: Model, weights: Ints) -> Ints | None:
    """Check a weight for each rule member, and return the weights shaped like the rule if there is only one.

    Return None, having proved nothing, unless every rule is a `linear_mod` on plain variables with one modulus.
    """
    systems = [rule.condition for rule in model._rules if isinstance(rule.condition, LinearMod)]
    if len(systems) < len(model._rules) or len({system.modulus for system in systems}) != 1:
        return None
    modulus = systems[0].modulus
    if weights.shape != (model._rules[-1].stop,) or not 0 <= int(weights.min()) <= int(weights.max()) < modulus:
        raise InternalFault("a backend's certificate does not have a weight for each equation")
    left: dict[int, int] = {}
    right = 0
    for rule, system in zip(model._rules, systems, strict=True):
        if not isinstance(system.operand, nodes.Variables):
            return None
        mine = weights[rule.start : rule.stop]
        coefficients = product(system.matrix, system.modulus, mine[None], transposed=True)[0]
        if len(used := np.flatnonzero(coefficients)):
            for variable, coefficient in zip(
                system.operand.ids[used].tolist(), coefficients[used].tolist(), strict=True
            ):
                left[variable] = (left.get(variable, 0) + coefficient) % modulus
        right += _dot(mine.reshape(system.shape), system.target, modulus)
    for variable, coefficient in left.items():
        values = model._block_of(variable).values(variable)
        if coefficient and variable not in model._givens and len(values) > 1:
            raise InternalFault("a backend's certificate does not cancel every unknown")
        right -= coefficient * model._givens.get(variable, values[0])
    if right % modulus == 0:
        raise InternalFault("a backend's certificate shows no contradiction")
    return weights.reshape(systems[0].shape) if len(systems) == 1 else weights


def verify_quiet(model: Model, patterns: Ints) -> bool:
    """Check that adding any row, a value for each variable, changes no equation. False if that cannot be told."""
    for rule in model._rules:
        system = rule.condition
        if not (isinstance(system, LinearMod) and isinstance(system.operand, nodes.Variables)):
            return False
        if product(system.matrix, system.modulus, patterns[:, system.operand.ids]).any():
            raise InternalFault("a backend's quiet pattern changes an equation")
    return True


def _dot(weights: Ints, target: Ints, modulus: int) -> int:
    kind = np.uint8 if modulus <= 16 else np.int64 if modulus < 2**16 else object
    terms = weights.astype(kind, copy=False) * target.astype(kind, copy=False)
    return int(terms.sum(dtype=object if kind is object else np.int64))
