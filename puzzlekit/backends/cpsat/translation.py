"""A program as a CP-SAT model, with the same variable numbers. Jobs work on copies of it."""

import numpy as np
from ortools.sat.python import cp_model

from puzzlekit import limits
from puzzlekit.backends.cpsat.arithmetic import operate
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.fitting import tabulated
from puzzlekit.model.lowering.product_tables import product_tables
from puzzlekit.model.lowering.program import Program

_TABLE_CASES = 8_000
_EXPANDED_LITERALS = 250_000
"""CP-SAT makes a literal for each value of each variable of an all-different, and cannot be stopped while it does."""
_EXPANDED_VALUES = 256


class Translation:
    def __init__(self, program: Program, deadline: Deadline) -> None:
        self.program = program = tabulated(product_tables(program, deadline), _TABLE_CASES, deadline)
        families = f.with_rows([*program.definitions, *program.constraints], "the cpsat backend")
        if sum(map(f.terms, families)) > limits.CPSAT_TERMS:
            raise Unsupported(f"its constraints would have more than the limit of {limits.CPSAT_TERMS:,} terms")
        self.model = cp_model.CpModel()
        literals = sum(_literals(program, family) for family in families if isinstance(family, f.AllDifferent))
        self.parameters = {"max_alldiff_domain_size": _EXPANDED_VALUES if literals <= _EXPANDED_LITERALS else 1}
        self.lazy = [family for family in families if isinstance(family, f.Predicate | f.Connected)]
        """The constraints that the model leaves out."""
        self._variables: list[cp_model.IntVar] = []
        for variable in range(program.size):
            deadline.check()
            values = program._gapped.get(variable)
            domain = cp_model.Domain.from_values(values) if values else cp_model.Domain(*self._ends(variable))
            self._variables.append(self.model.new_int_var_from_domain(domain, ""))
        for family in families:
            for row in range(0 if isinstance(family, f.Predicate | f.Connected) else len(family)):
                deadline.check()
                inputs = [self._variables[variable] for variable in family.inputs(row)]
                if isinstance(family, f.Definition):
                    self._define(family, row, inputs, self._variables[family.results[row]])
                elif inputs:
                    self._require(family, row, inputs)
                elif not family.function(row)([]):
                    self.model.add_bool_or([])
        if self.model.validate():
            raise Unsupported("its numbers are too large to add up in 63 bits")

    def _ends(self, variable: int) -> tuple[int, int]:
        low, high = self.program.bounds[:, variable].tolist()
        return low, high

    def _define(self, family: f.Definition, row: int, inputs: list[cp_model.IntVar], result: cp_model.IntVar) -> None:
        match family:
            case f.Sum():
                self.model.add(_weighted(family, row, inputs) + int(family.constants[row]) == result)
            case f.Reified():
                total, allowed = _weighted(family, row, inputs), _allowed(family.relation, int(family.bounds[row]))
                self.model.add_linear_expression_in_domain(total, allowed).only_enforce_if(result)
                self.model.add_linear_expression_in_domain(total, allowed.complement()).only_enforce_if(~result)
            case f.Operation():
                ends = [self._ends(variable) for variable in family.inputs(row)]
                operate(self.model, family.operator, inputs, ends, result)
            case f.Element():
                self.model.add_element(inputs[0], inputs[1:], result)
            case _:
                raise f.unknown(family, "the cpsat backend")

    def _require(self, family: f.Family, row: int, inputs: list[cp_model.IntVar]) -> None:
        match family:
            case f.Linear():
                allowed = _allowed(family.relation, int(family.bounds[row]))
                self.model.add_linear_expression_in_domain(_weighted(family, row, inputs), allowed)
            case f.AllDifferent():
                offsets = family.offsets[row].tolist()
                self.model.add_all_different([each + offset for each, offset in zip(inputs, offsets, strict=False)])
            case f.Table():
                self.model.add_allowed_assignments(inputs, family.allowed.tolist())
            case f.Automaton():
                self._automaton(family, inputs)
            case f.Loop():
                self._loop(family, inputs)
            case _:
                raise f.unknown(family, "the cpsat backend")

    def _automaton(self, family: f.Automaton, inputs: list[cp_model.IntVar]) -> None:
        machine = family.machine
        moves = [
            (state, symbol, target)
            for state, targets in enumerate(machine.following.tolist())
            for symbol, target in zip(machine.symbols, targets, strict=True)
            if target >= 0
        ]
        if moves and machine.accepting.any():
            self.model.add_automaton(inputs, 0, np.flatnonzero(machine.accepting).tolist(), moves)
        else:
            self.model.add_bool_or([])

    def _loop(self, family: f.Loop, lines: list[cp_model.IntVar]) -> None:
        """A circuit that may skip any corner. It runs either way round, so every loop is found twice."""
        corners = range(int(family.edges.max()) + 1)
        arcs = [(corner, corner, self.model.new_bool_var("")) for corner in corners]
        for (a, b), line in zip(family.edges.tolist(), lines, strict=True):
            there, back = self.model.new_bool_var(""), self.model.new_bool_var("")
            self.model.add(there + back == line)
            arcs += [(a, b, there), (b, a, back)]
        self.model.add_circuit(arcs)
        self.model.add(cp_model.LinearExpr.sum(lines) >= 1)  # a circuit may be empty, and a loop may not


def _weighted(family: f.Linear | f.Reified | f.Sum, row: int, inputs: list[cp_model.IntVar]) -> cp_model.LinearExpr:
    return cp_model.LinearExpr.weighted_sum(inputs, family.coefficients[row, : len(inputs)].tolist())


def _allowed(relation: f.Relation, bound: int) -> cp_model.Domain:
    domain = cp_model.Domain(cp_model.INT_MIN if relation == "<=" else bound, bound)
    return domain.complement() if relation == "!=" else domain


def _literals(program: Program, family: f.AllDifferent) -> int:
    low, high = program.bounds[:, family.variables[family.variables >= 0]]
    return int(np.minimum(high - low + 1, _EXPANDED_VALUES).sum())
