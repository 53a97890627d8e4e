"""What a program is made of. A family is many constraints or definitions of one type, a row for each.

`variables` has a row of variable ids for each, padded at the end with -1. A definition gives a variable of its own a
value whatever its inputs are, so it never rules out a solution. Every row can work itself out on plain values.
"""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Literal, Self, TypeAlias

import numpy as np

from puzzlekit.errors import InternalFault
from puzzlekit.linalg.matrices import Sparse, Stencil
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints import base
from puzzlekit.model.constraints.automaton import Machine
from puzzlekit.model.lowering import semantics
from puzzlekit.model.lowering.semantics import Function

Relation: TypeAlias = Literal["<=", "==", "!="]
Operator: TypeAlias = Literal["*", "//", "%", "**", "min", "max"]


def frozen(array: Ints) -> Ints:
    array.setflags(write=False)
    return array


class ReadOnly:
    """A dataclass whose arrays cannot be changed: other backends share them, and the evaluator shares the tables."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if type(value) is np.ndarray:
                frozen(value)
            elif isinstance(value, Machine | Sparse):
                ReadOnly.__post_init__(value)  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False)
class Family(ReadOnly):
    variables: Ints
    _by_row: ClassVar[tuple[str, ...]]

    def __len__(self) -> int:
        return len(self.variables)

    def inputs(self, row: int) -> list[int]:
        """The variables of one row, without the padding."""
        return [variable for variable in self.variables[row].tolist() if variable >= 0]

    def function(self, row: int) -> Function:
        """From the values of `inputs(row)` to whether the constraint holds, or to the value that is defined."""
        raise unknown(self, "computing a row")

    def select(self, rows: Ints) -> Self:
        """The family of just these rows."""
        return replace(self, **{name: getattr(self, name)[rows] for name in self._by_row})


@dataclass(frozen=True, eq=False)
class Definition(Family):
    results: Ints


@dataclass(frozen=True, eq=False)
class Constraint(Family):
    members: Ints
    """The member of a declared rule that each row comes from."""
    _by_row: ClassVar[tuple[str, ...]] = ("variables", "members")


@dataclass(frozen=True, eq=False)
class Sum(Definition):
    """result = Σ coefficient × variable + constant"""

    coefficients: Ints
    constants: Ints
    _by_row = ("variables", "results", "coefficients", "constants")

    def function(self, row: int) -> Function:
        total, constant = semantics.weighted(self.coefficients[row]), int(self.constants[row])
        return lambda values: total(values) + constant


@dataclass(frozen=True, eq=False)
class Reified(Definition):
    """result = 1 if Σ coefficient × variable stands in `relation` to the bound, else 0"""

    coefficients: Ints
    relation: Relation
    bounds: Ints
    _by_row = ("variables", "results", "coefficients", "bounds")

    def function(self, row: int) -> Function:
        return semantics.compared(self.coefficients[row], self.relation, int(self.bounds[row]))


@dataclass(frozen=True, eq=False)
class Operation(Definition):
    """result = first `operator` second, as in Python. A divisor has one sign, and an exponent is never negative."""

    operator: Operator
    _by_row = ("variables", "results")

    def function(self, row: int) -> Function:
        operate = semantics.OPERATORS[self.operator]
        return lambda values: operate(values[0], values[1])


@dataclass(frozen=True, eq=False)
class Element(Definition):
    """A row is an index and then the options. result = options[index], and the index is always in range."""

    _by_row = ("variables", "results")

    def function(self, row: int) -> Function:
        return lambda values: sum((values[0] == number) * option for number, option in enumerate(values[1:]))


@dataclass(frozen=True, eq=False)
class Linear(Constraint):
    """Σ coefficient × variable stands in `relation` to the bound. A row may be empty, and has no variable twice."""

    coefficients: Ints
    relation: Relation
    bounds: Ints
    _by_row = ("variables", "members", "coefficients", "bounds")

    def function(self, row: int) -> Function:
        return semantics.compared(self.coefficients[row], self.relation, int(self.bounds[row]))


@dataclass(frozen=True, eq=False)
class AllDifferent(Constraint):
    """No two of variable + offset are equal. A variable may occur twice."""

    offsets: Ints
    _by_row = ("variables", "members", "offsets")

    def function(self, row: int) -> Function:
        offsets = self.offsets[row].tolist()
        return lambda values: len(set(map(operator.add, values, offsets))) == len(values)


@dataclass(frozen=True, eq=False)
class Table(Constraint):
    """The values are a row of `allowed`. A variable may occur twice, and `allowed` may reach outside the domains."""

    allowed: Ints

    def function(self, row: int) -> Function:
        allowed = set(map(tuple, self.allowed.tolist()))
        return lambda values: tuple(values) in allowed


@dataclass(frozen=True, eq=False)
class Predicate(Constraint):
    """`holds(*values)` is true."""

    holds: Callable[..., bool]

    def function(self, row: int) -> Function:
        return lambda values: self.holds(*values)


@dataclass(frozen=True, eq=False)
class Automaton(Constraint):
    """The machine accepts the values, read in order."""

    machine: Machine

    def function(self, row: int) -> Function:
        return semantics.accepted_by(self.machine)


@dataclass(frozen=True, eq=False)
class Connected(Constraint):
    """A row is the nodes and then a link for each edge, all 0 or 1. True links join the true nodes in one piece."""

    edges: Ints

    def function(self, row: int) -> Function:
        return partial(semantics.is_connected, self.edges.tolist())


@dataclass(frozen=True, eq=False)
class Loop(Constraint):
    """A row is the horizontal and then the vertical edges of `grid`, all 0 or 1. The true ones make one loop."""

    grid: tuple[int, int]
    edges: Ints
    """The two corners of each edge, numbered in reading order."""

    def function(self, row: int) -> Function:
        return partial(semantics.is_loop, self.edges)


@dataclass(frozen=True, eq=False)
class Global(Constraint):
    """Any other global constraint. Only a backend whose `takes` names the class of `node` gets it as it is."""

    node: base.Global
    """It has the constraint's parameters. Its operand is replaced by `variables`.

    A `GlobalArray` has one row, and a member for each of its conditions.
    """


@dataclass(frozen=True, eq=False)
class Congruence(ReadOnly):
    """matrix × variables ≡ target (mod modulus). One system, which may be too large to list its ids."""

    matrix: Sparse | Stencil
    variables: Ints | range
    target: Ints
    modulus: int
    members: Ints | range


def kind_of(family: Family | Congruence) -> type:
    """The class that a backend lists in `takes` to get this family as it is."""
    return type(family.node if isinstance(family, Global) else family)


def terms(family: Family) -> int:
    """Its size for an outside solver, with tables and automata written out."""
    if isinstance(family, Table):
        return len(family) * family.allowed.size
    if isinstance(family, Automaton):
        return family.variables.size * family.machine.following.size
    return int(np.count_nonzero(family.variables >= 0))


def unknown(family: Family | Congruence, user: str) -> InternalFault:
    """What a dispatch raises on a family for which it has no case."""
    return InternalFault(f"{user} has no case for {kind_of(family).__name__}")


def with_rows(families: Iterable[Family | Congruence], user: str) -> list[Family]:
    """The same families, for a backend that does not take congruences and so must not be given one."""
    listed = []
    for family in families:
        if not isinstance(family, Family):
            raise unknown(family, user)
        listed.append(family)
    return listed
