"""A program as CPMpy variables and constraints, with the same variable numbers."""

from collections.abc import Mapping
from typing import Any

import cpmpy as cp

from puzzlekit.errors import Unsupported
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program
from puzzlekit.model.ranges import result_range

_POWER_CASES = 100_000
"""The most pairs of a base and an unknown exponent that are listed."""


class Translation:
    def __init__(self, program: Program, givens: Mapping[int, int]) -> None:
        self._program = program
        self.constraints: list[Any] = []
        self.is_refuted = False
        """Whether a constraint is false whatever the variables are. Some solvers cannot be given such a one."""
        self._integers: dict[str, Any] = {}
        self.variables = [self._variable(number, givens.get(number)) for number in range(program.size)]
        for family in f.with_rows([*program.definitions, *program.constraints], "the cpmpy backend"):
            for row in range(len(family)):
                inputs = [self.variables[variable] for variable in family.inputs(row)]
                if isinstance(family, f.Definition):
                    self._define(family, row, inputs, self.variables[family.results[row]])
                elif inputs:
                    self._require(family, row, inputs)
                else:
                    self.is_refuted |= not family.function(row)([])
        if not self.variables:  # some solvers take no empty model
            self.variables.append(cp.boolvar(name="v0"))

    def _variable(self, number: int, given: int | None) -> Any:
        values, name = self._program.values(number) if given is None else (given,), f"v{number}"
        if (values[0], values[-1]) == (0, 1):
            return cp.boolvar(name=name)
        variable = cp.intvar(values[0], values[-1], name=name)
        if len(values) <= values[-1] - values[0]:
            self._post(cp.InDomain(variable, list(values)))
        return variable

    def _post(self, constraint: Any) -> None:
        """CPMpy works out a comparison of constants at once, and then gives a plain truth value."""
        if isinstance(constraint, bool):
            self.is_refuted |= not constraint
        else:
            self.constraints.append(constraint)

    def _integer(self, variable: Any) -> Any:
        """Not every solver takes a Boolean variable where a global constraint has a number."""
        if not variable.is_bool():
            return variable
        if variable.name not in self._integers:
            self._integers[variable.name] = copy = cp.intvar(0, 1)
            self._post(copy == variable)
        return self._integers[variable.name]

    def _define(self, family: f.Definition, row: int, inputs: list[Any], result: Any) -> None:
        match family:
            case f.Sum():
                self._post(_weighted(family, row, inputs) - result == -int(family.constants[row]))
            case f.Reified():
                holds = _compared(family, row, inputs)
                self._post(result == (int(holds) if isinstance(holds, bool) else holds))
            case f.Operation():
                first, second = map(self._integer, inputs)
                self._operate(family.operator, first, second, self._integer(result))
            case f.Element():
                index, *options = map(self._integer, inputs)
                self._post(cp.Element(options, index) == self._integer(result))
            case _:
                raise f.unknown(family, "the cpmpy backend")

    def _require(self, family: f.Family, row: int, inputs: list[Any]) -> None:
        match family:
            case f.Linear():
                self._post(_compared(family, row, inputs))
            case f.AllDifferent():
                offsets = family.offsets[row].tolist()
                shifted = [each + offset for each, offset in zip(map(self._integer, inputs), offsets, strict=False)]
                self._post(cp.AllDifferent(shifted) if shifted[1:] else True)
            case f.Table():
                self._table(inputs, family.allowed.tolist())
            case f.Automaton():
                self._automaton(family, inputs)
            case _:
                raise f.unknown(family, "the cpmpy backend")

    def _table(self, inputs: list[Any], rows: list[list[int]]) -> None:
        """Each variable is given once, and only the rows that lie within the bounds."""
        first = {variable.name: at for at, variable in reversed(list(enumerate(inputs)))}
        checks = [(range(variable.lb, variable.ub + 1), first[variable.name]) for variable in inputs]
        columns = sorted(first.values())
        kept = [
            [row[at] for at in columns]
            for row in rows
            if all(value in bounds and value == row[at] for value, (bounds, at) in zip(row, checks, strict=True))
        ]
        self._post(cp.Table([self._integer(inputs[at]) for at in columns], kept) if kept else False)

    def _automaton(self, family: f.Automaton, inputs: list[Any]) -> None:
        """A table for each step, over only the states that can be on a path from the start to an accepting one."""
        machine = family.machine
        following = machine.following.tolist()
        layers, states = [], {0}
        for _ in inputs:
            moves = [(at, *move) for at in sorted(states) for move in zip(machine.symbols, following[at], strict=True)]
            layers.append([move for move in moves if move[2] >= 0])
            states = {target for _, _, target in layers[-1]}
        states = {state for state in states if machine.accepting[state]}
        if not states:
            return self._post(False)
        after = cp.intvar(min(states), max(states))
        for variable, layer in zip(reversed(inputs), reversed(layers), strict=True):
            useful = [list(move) for move in layer if move[2] in states]
            states = {move[0] for move in useful}
            before = cp.intvar(min(states), max(states))
            self._table([before, variable, after], useful)
            after = before

    def _operate(self, operator: f.Operator, first: Any, second: Any, result: Any) -> None:
        if operator == "*":
            self._post(first * second == result)
        elif operator in ("min", "max"):
            self._post((cp.Minimum if operator == "min" else cp.Maximum)([first, second]) == result)
        elif operator == "**":
            self._power(first, second, result)
        else:
            self._divide(first, second, **{"quotient" if operator == "//" else "remainder": result})

    def _divide(self, dividend: Any, divisor: Any, quotient: Any = None, remainder: Any = None) -> None:
        """CPMpy's own division truncates. Here, as in Python, the remainder has the sign of the divisor."""
        ends = [(dividend.lb, dividend.ub), (divisor.lb, divisor.ub)]
        quotient = cp.intvar(*result_range("//", ends)) if quotient is None else quotient
        remainder = cp.intvar(*result_range("%", ends)) if remainder is None else remainder
        whole = cp.intvar(dividend.lb - remainder.ub, dividend.ub - remainder.lb)
        self._post(quotient * (divisor.lb if divisor.lb == divisor.ub else divisor) == whole)
        self._post(whole + remainder == dividend)
        for bound in (remainder >= 0, remainder < divisor) if divisor.lb > 0 else (remainder <= 0, remainder > divisor):
            self._post(bound)

    def _power(self, base: Any, exponent: Any, result: Any) -> None:
        """Few solvers have powers, so a square is a product and any other is listed."""
        if exponent.lb == exponent.ub == 2:
            return self._post(base * base == result)
        bases, exponents = range(base.lb, base.ub + 1), range(exponent.lb, exponent.ub + 1)
        if len(bases) * len(exponents) > _POWER_CASES:
            raise Unsupported(f"it lists the cases of a power, and there are over {_POWER_CASES:,}")
        self._table([base, exponent, result], [[each, times, each**times] for each in bases for times in exponents])


def _weighted(family: f.Linear | f.Reified | f.Sum, row: int, inputs: list[Any]) -> Any:
    weights = family.coefficients[row].tolist()
    return cp.sum([weight * variable for weight, variable in zip(weights, inputs, strict=False) if weight])


def _compared(family: f.Linear | f.Reified, row: int, inputs: list[Any]) -> Any:
    total, bound = _weighted(family, row, inputs), int(family.bounds[row])
    return total <= bound if family.relation == "<=" else total == bound if family.relation == "==" else total != bound
