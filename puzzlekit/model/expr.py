"""Arrays of integer expressions, with NumPy's operators, slicing and broadcasting. A condition is 0 or 1."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn, TypeAlias

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import ModelError
from puzzlekit.model.arguments import integers, numbers
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.names import Names, numbered

Operand: TypeAlias = "Expr | int | str | np.integer[Any] | Ints | Sequence[Operand]"
Axis: TypeAlias = int | tuple[int, ...] | None


class Origin:
    """Marks the expressions of one model."""

    hexagons: tuple[int, int] | None = None
    """The shape of the model's board, if its cells are hexagons."""


class Expr:
    """An array of expressions over a model's variables. `Model.answer` and the operators make one, never its class."""

    __array_ufunc__ = None  # makes NumPy hand `array + expr` over to us
    _names: Names = None

    def __init__(
        self,
        shape: tuple[int, ...],
        bounds: tuple[int, int],
        parts: Sequence["Expr"] = (),
        present: Flags | None = None,
    ) -> None:
        self.shape = shape
        self._low, self._high = bounds
        self._present = present  # False at the padding of ragged groups
        self._origin: Origin | None = None
        self._depth = 0
        self._calls_python = False
        for part in parts:
            if part._depth >= self._depth:
                self._depth = part._depth + 1
            self._calls_python |= part._calls_python
            if self._origin is None:
                self._origin = part._origin
            elif part._origin is not None and part._origin is not self._origin:
                raise ModelError("an expression mixes variables from two models; use only this model's own")
        if self._depth > limits.EXPRESSION_DEPTH:
            raise ModelError(
                f"an expression is nested past the limit of {limits.EXPRESSION_DEPTH}; sum an array instead"
            )

    @property
    def size(self) -> int:
        return math.prod(self.shape) if self.shape else 1

    def __repr__(self) -> str:
        return f"<Expr of shape {self.shape}, from {self._low} to {self._high}>"

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        from puzzlekit.model.numpy_functions import call

        return call(function, args, kwargs)

    # Rearranging

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a single expression has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator["Expr"]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, key: Any) -> "Expr":
        """Index as in NumPy, or by a list of cells, or by `Groups` or a list of lists of cells."""
        return shapes.select(self, key)

    def __setitem__(self, key: Any, value: Any) -> NoReturn:
        raise ModelError("a variable cannot be assigned to; pass `given` to answer(), or make x[index] == value a rule")

    def reshape(self, *shape: int) -> "Expr":
        return shapes.reshape(self, shape)

    def ravel(self) -> "Expr":
        return self.reshape(self.size)

    def transpose(self, *axes: int) -> "Expr":
        return shapes.rearranged(self, lambda index: index.transpose(*axes), "transpose")

    @property
    def T(self) -> "Expr":
        return self.transpose()

    def diagonal(self, offset: int = 0) -> "Expr":
        return shapes.rearranged(self, lambda index: index.diagonal(offset), "diagonal")

    def windows(self, length: int, axis: int = -1) -> "Expr":
        """Every stretch of `length` neighbours along `axis`, which run along a new last axis."""
        return shapes.rearranged(self, lambda index: shapes.windows(index, length, axis), "windows")

    # Reducing

    def sum(self, axis: Axis = None) -> "Expr":
        return nodes.Reduce("+", shapes.rows(self, axis), 0)

    def prod(self, axis: Axis = None) -> "Expr":
        return nodes.Reduce("*", shapes.rows(self, axis), 1)

    def min(self, axis: Axis = None) -> "Expr":
        return nodes.Reduce("min", shapes.filled_rows(self, axis), self._high)

    def max(self, axis: Axis = None) -> "Expr":
        return nodes.Reduce("max", shapes.filled_rows(self, axis), self._low)

    def all(self, axis: Axis = None) -> "Expr":
        return nodes.Reduce("min", shapes.rows(nodes.condition(self, "all()"), axis), 1)

    def any(self, axis: Axis = None) -> "Expr":
        return nodes.Reduce("max", shapes.rows(nodes.condition(self, "any()"), axis), 0)

    def count(self, value: Operand, axis: Axis = None) -> "Expr":
        """How many entries equal `value`."""
        return (self == value).sum(axis)

    def isin(self, values: Iterable[int] | Iterable[str]) -> "Expr":
        from puzzlekit.model.constraints.table import Table

        listed = numbers(numbered(values, self._names), "the values of isin()")
        return Table(self[..., None], integers(listed).reshape(-1, 1))

    # Arithmetic. `//` and `%` round down, as Python's do.

    def __add__(self, other: Operand) -> "Expr":
        return nodes.apply("+", self, other)

    def __sub__(self, other: Operand) -> "Expr":
        return nodes.apply("-", self, other)

    def __rsub__(self, other: Operand) -> "Expr":
        return nodes.apply("-", other, self)

    def __mul__(self, other: Operand) -> "Expr":
        return nodes.apply("*", self, other)

    def __floordiv__(self, other: Operand) -> "Expr":
        return nodes.apply("//", self, other)

    def __rfloordiv__(self, other: Operand) -> "Expr":
        return nodes.apply("//", other, self)

    def __mod__(self, other: Operand) -> "Expr":
        return nodes.apply("%", self, other)

    def __rmod__(self, other: Operand) -> "Expr":
        return nodes.apply("%", other, self)

    def __pow__(self, other: Operand) -> "Expr":
        return nodes.apply("**", self, other)

    def __rpow__(self, other: Operand) -> "Expr":
        return nodes.apply("**", other, self)

    def __neg__(self) -> "Expr":
        return 0 - self

    def __pos__(self) -> "Expr":
        return self

    def __abs__(self) -> "Expr":
        return nodes.apply("max", self, -self, 0)  # the 0 tells the bounds that it is never negative

    def __truediv__(self, other: Operand) -> NoReturn:
        raise ModelError("`/` would give fractions; write a == b * q for an exact quotient, or use // to round down")

    def __matmul__(self, other: Operand) -> NoReturn:
        raise ModelError("expressions have no `@`; write (weights * x).sum(axis=-1)")

    # Comparison and logic

    def __eq__(self, other: Operand) -> "Expr":  # type: ignore[override]
        if isinstance(other, int) and other in (0, 1) and self._low >= 0 and self._high <= 1:
            return self if other else ~self
        return nodes.apply("==", self, other)

    def __ne__(self, other: Operand) -> "Expr":  # type: ignore[override]
        return ~(self == other)

    def __le__(self, other: Operand) -> "Expr":
        return nodes.apply("<=", self, other)

    def __lt__(self, other: Operand) -> "Expr":
        return nodes.apply("<", self, other)

    def __ge__(self, other: Operand) -> "Expr":
        return nodes.apply("<=", other, self)

    def __gt__(self, other: Operand) -> "Expr":
        return nodes.apply("<", other, self)

    def __and__(self, other: Operand) -> "Expr":
        return nodes.apply("min", nodes.condition(self, "&"), nodes.condition(other, "&"))

    def __or__(self, other: Operand) -> "Expr":
        return nodes.apply("max", nodes.condition(self, "|"), nodes.condition(other, "|"))

    def __xor__(self, other: Operand) -> "Expr":
        return nodes.apply("!=", nodes.condition(self, "^"), nodes.condition(other, "^"))

    def __invert__(self) -> "Expr":
        return nodes.negate(nodes.condition(self, "~"))

    __radd__, __rmul__, __rtruediv__, __rmatmul__ = __add__, __mul__, __truediv__, __matmul__
    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__
    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise ModelError(
            "an expression has no value until the puzzle is solved, so `and`, `or`, `not`, `if`, `in`, min(), max() "
            "and `a < b < c` cannot use it; write (a < b) & (b < c), p | q, ~p, implies(p, q), x.isin(...) or x.max()"
        )

    def __index__(self) -> NoReturn:
        raise ModelError(
            "an expression cannot be a Python number, index or range; look a value up with element(options, index)"
        )


# The operators build nodes, and nodes are expressions, so these can only be imported once the class exists.
from puzzlekit.model import nodes, shapes  # noqa: E402
