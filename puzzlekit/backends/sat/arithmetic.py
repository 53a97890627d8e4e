"""Definitions that are not linear: products, quotients, powers, least and greatest, and elements."""

import numpy as np

from puzzlekit.backends.sat import circuits, linear
from puzzlekit.backends.sat.circuits import Number
from puzzlekit.backends.sat.cnf import FALSE, Cnf
from puzzlekit.backends.sat.grouping import alike
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.semantics import OPERATORS

_CASES = 1_000
"""The most pairs of operands that are listed one by one."""


def operate(integers: Integers, family: families.Operation) -> None:
    ids = np.column_stack([family.variables, family.results])
    wide = integers.wide[ids]
    if family.operator in ("min", "max"):
        narrow, encode = ~wide.any(axis=1), _extreme
    else:
        few = (integers.span[family.variables] + 1).prod(axis=1) <= _CASES
        narrow, encode = few & ~wide[:, :2].any(axis=1), _listed
    chosen = ids[narrow]
    for rows in alike(np.column_stack([integers.low[chosen], integers.span[chosen], wide[narrow]])):
        encode(integers, family.operator, *chosen[rows].T)
    for first, second, result in ids[~narrow].tolist():
        integers.set_number(result, _computed(integers, family.operator, first, second))


def element(integers: Integers, family: families.Element) -> None:
    """Where the index has a value, the result equals that option."""
    options = family.variables[:, 1:]
    integers.cnf.expect(4 * options.size)
    chosen = integers.equals(family.variables[:, :1], np.arange(options.shape[1]))
    results = np.broadcast_to(family.results[:, None], options.shape)
    fixed = ~integers.wide[options] & (integers.span[options] == 0)
    integers.cnf.add(-chosen[fixed], integers.equals(results[fixed], integers.low[options[fixed]]))
    pairs = np.column_stack([results[~fixed], options[~fixed]])
    zeros, signs = np.zeros(len(pairs), np.int64), np.broadcast_to([1, -1], pairs.shape)
    linear.require(integers, families.Linear(pairs, zeros, signs, "==", zeros), chosen[~fixed])


def _values(integers: Integers, variables: Ints) -> Ints:
    return np.asarray(integers.low[variables[0]] + np.arange(integers.span[variables[0]] + 1))


def _extreme(integers: Integers, operator: str, first: Ints, second: Ints, results: Ints) -> None:
    """The least reaches a value if both do, and the greatest falls short of it if both do."""
    values, sign = _values(integers, results)[1:], 1 if operator == "min" else -1
    a, b = (sign * integers.at_least(each[:, None], values) for each in (first, second))
    both = integers.cnf.fresh(*a.shape)
    integers.cnf.add(-both, np.stack([a, b]))
    integers.cnf.add(both, -a, -b)
    integers.set_order(results, sign * both)


def _listed(integers: Integers, operator: str, first: Ints, second: Ints, results: Ints) -> None:
    lefts, rights = _values(integers, first), _values(integers, second)
    outcomes = OPERATORS[operator](lefts.astype(object)[:, None], rights.astype(object)).ravel()
    distinct, places = np.unique(outcomes, return_inverse=True)
    a = integers.equals(first[:, None], lefts.repeat(len(rights)))
    b = integers.equals(second[:, None], np.tile(rights, len(lefts)))
    gives = integers.equals(results[:, None], distinct)
    integers.cnf.add(-a, -b, gives[:, places])
    groups = (np.arange(len(results))[:, None] * len(distinct) + places).ravel()
    for operand in (a, b):  # so that a result narrows its operands too
        integers.cnf.add_supports(groups, operand.ravel(), gives.ravel())


def _computed(integers: Integers, operator: str, first: int, second: int) -> Number:
    cnf, a, b = integers.cnf, integers.number(first), integers.number(second)
    if operator == "*":
        return circuits.product(cnf, a, b)
    if operator == "**":
        return _power(integers, first, second)
    if operator in ("min", "max"):
        take_first = circuits.is_negative(cnf, a - b if operator == "min" else b - a)
        return _only_if(cnf, take_first, a) + _only_if(cnf, -take_first, b)
    quotient, remainder = _divide(integers, first, second)
    return quotient if operator == "//" else remainder


def _only_if(cnf: Cnf, condition: int, number: Number) -> Number:
    return circuits.product(cnf, Number.of_bits([condition]), number)


def _unknown(cnf: Cnf, low: int, high: int) -> Number:
    return Number.of_bits([cnf.variable() for _ in range((high - low).bit_length())], low)


def _divide(integers: Integers, first: int, second: int) -> tuple[Number, Number]:
    """a = quotient × b + remainder, where the remainder has the sign of b and is smaller."""
    cnf, a, b, divisors = integers.cnf, integers.number(first), integers.number(second), integers.ends(second)
    sign = 1 if divisors[0] > 0 else -1
    corners = [dividend // divisor for dividend in integers.ends(first) for divisor in divisors]
    quotient, size = _unknown(cnf, min(corners), max(corners)), _unknown(cnf, 0, max(map(abs, divisors)) - 1)
    cnf.clause(circuits.is_zero(cnf, circuits.product(cnf, quotient, b) + size * sign - a))
    cnf.clause(circuits.is_negative(cnf, size - b * sign))
    return quotient, size * sign


def _power(integers: Integers, base: int, exponent: int) -> Number:
    """Square and multiply, in as many bits as the largest result needs. What overflows is never used."""
    cnf, (least, most) = integers.cnf, integers.ends(exponent)
    width = (max(1, *map(abs, integers.ends(base))) ** most).bit_length() + 1

    def wrapped(number: Number) -> Number:
        if number.low >= 0 and number.high < 1 << (width - 1):
            return Number.of_bits(circuits.bits_of(cnf, number, number.high.bit_length()))
        *bits, sign = circuits.bits_of(cnf, number, width)
        return Number.of_bits(bits) + Number.of_bits([sign]) * -(1 << len(bits))

    digits = circuits.bits_of(cnf, integers.number(exponent), most.bit_length())
    result, square = Number(1), integers.number(base)
    for place, digit in enumerate(digits):
        if place:
            square = wrapped(circuits.product(cnf, square, square))
        if digit != FALSE:
            factor = square if least == most else wrapped(_only_if(cnf, digit, square - 1) + 1)
            result = wrapped(circuits.product(cnf, result, factor))
    return result
