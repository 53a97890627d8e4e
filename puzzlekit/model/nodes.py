"""The kinds of expression. They are plain data: evaluating and lowering are separate passes that share no code."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import names, shapes
from puzzlekit.model.arguments import integers
from puzzlekit.model.blocks import Block, Flags, Ints
from puzzlekit.model.expr import Expr, Operand, Origin
from puzzlekit.model.ranges import COMPARISONS, Op, result_range

_FEW = 64
"""Up to this many values, Python finds the least and the greatest sooner than NumPy does."""


class Constant(Expr):
    def __init__(self, values: Ints) -> None:
        if values.size <= _FEW:
            listed = values.ravel().tolist() or [0]
            bounds = min(listed), max(listed)
        else:
            bounds = int(values.min()), int(values.max())
        super().__init__(values.shape, bounds)
        self.values = values


class Variables(Expr):
    """Variables of one block: those at `offsets` or, without a list of them being made, all of them."""

    def __init__(
        self,
        origin: Origin | None,
        block: Block,
        shape: tuple[int, ...],
        offsets: Ints | None = None,
        present: Flags | None = None,
    ) -> None:
        low, high = block.domain[0], block.domain[-1]
        if block.domains is not None:
            ends = block.bounds() if offsets is None else block.bounds()[:, offsets]
            low, high = (int(ends.min()), int(ends.max())) if ends.size else (low, high)
        elif block.where is not None and not (block.where if offsets is None else block.where[offsets]).all():
            low, high = min(low, 0), max(high, 0)
        super().__init__(shape, (low, high), present=present)
        self._origin = origin
        self._names = block.names
        self.block = block
        self.offsets = offsets

    def single(self, offset: int) -> "Variables":
        """One variable of the block. Rules that are stated in a loop ask for each one again and again."""
        if (found := self._singles.get(offset)) is None:
            found = self._singles[offset] = Variables(self._origin, self.block, (), np.array(offset))
        return found

    @cached_property
    def _singles(self) -> dict[int, "Variables"]:
        return {}

    @cached_property
    def ids(self) -> Ints:
        if self.offsets is None:
            return np.arange(self.block.start, self.block.stop).reshape(self.shape)
        return np.asarray(self.offsets + self.block.start)


class Apply(Expr):
    """`op` applied entry by entry, from left to right, to operands that broadcast."""

    def __init__(self, op: Op, operands: Sequence[Expr]) -> None:
        ranges, is_single = [], True
        for each in operands:
            ranges.append((each._low, each._high))
            is_single = is_single and not each.shape and each._present is None
        shape = () if is_single else shapes.common(operands)
        present = None if is_single else shapes.present_in_all(operands, shape)
        super().__init__(shape, result_range(op, ranges), operands, present)
        self.op = op
        self.operands = tuple(operands)


class Reduce(Expr):
    """`op` over each row, that is along the last axis, with `neutral` standing in for padding."""

    def __init__(self, op: Op, operand: Expr, neutral: int) -> None:
        low, high, length = operand._low, operand._high, operand.shape[-1]
        if operand._present is not None or not length:
            low, high = min(low, neutral), max(high, neutral)
        if op == "+":
            low, high = low * length, high * length
        elif op == "*":
            low, high = result_range("*", [(1, 1)] + [(low, high)] * length)
        super().__init__(operand.shape[:-1], (low, high), [operand])
        if op in ("+", "*"):
            names.refuse(operand._names, "sum()" if op == "+" else "prod()")
        self._names = operand._names
        self.op = op
        self.operand = operand
        self.neutral = neutral


class Take(Expr):
    """The entries of the flattened operand at `index`."""

    def __init__(self, operand: Expr, index: Ints, present: Flags | None) -> None:
        super().__init__(index.shape, (operand._low, operand._high), [operand], present)
        self._names = operand._names
        self.operand = operand
        self.index = index


class Join(Expr):
    """The flattened operands, end to end."""

    def __init__(self, operands: Sequence[Expr]) -> None:
        present = None
        if any(each._present is not None for each in operands):
            present = np.concatenate([shapes.presence(each).ravel() for each in operands])
        bounds = min(each._low for each in operands), max(each._high for each in operands)
        super().__init__((sum(each.size for each in operands),), bounds, operands, present)
        self._names = names.shared(each._names for each in operands)
        self.operands = tuple(operands)


class Element(Expr):
    """For each entry of `index`, the option that it numbers in a one-dimensional list."""

    def __init__(self, options: Expr, index: Expr) -> None:
        super().__init__(index.shape, (options._low, options._high), [options, index], index._present)
        self._names = options._names
        self.options = options
        self.index = index


def apply(op: Op, *operands: Operand) -> Expr:
    """Build an operation, keeping chains such as a + b + c flat so that a long one is not deep."""
    if op in COMPARISONS:
        sides = list(comparable(operands, op))
        if (named := names.shared(side._names for side in sides)) and any(map(_is_plain, operands)):
            raise ModelError(f"named values are compared with names, such as {named[0]!r}, and not with numbers")
        return Apply(op, sides)
    parts: list[Expr] = []
    picks = op in ("min", "max")
    for operand in comparable(operands, f"{op}imum()") if picks else map(as_expr, operands):
        if not picks:
            names.refuse(operand._names, f"`{op}`")
        if type(operand) is Apply and operand.op == op and op in ("+", "*", "min", "max"):
            parts += operand.operands
        else:
            parts.append(operand)
    result = Apply(op, parts)
    result._names = names.shared(part._names for part in parts)
    return result


def _is_plain(operand: Operand) -> bool:
    """Whether it is a number, or an array of them, rather than a name."""
    if isinstance(operand, Expr):
        return operand._names is None
    if isinstance(operand, list | tuple):
        return any(map(_is_plain, operand))
    return np.asarray(operand).dtype.kind in "iub"


def without_names(expr: Expr) -> Expr:
    """The numbers that named values are held as."""
    if expr._names is None:
        return expr
    plain = Take(expr, shapes.positions(expr), expr._present)
    plain._names = None
    return plain


def comparable(operands: Sequence[Operand], user: str) -> Iterable[Expr]:
    """The operands as expressions, where a name stands for its number among the named values of the others."""
    for each in operands:
        if isinstance(each, Expr) and each._names is not None:
            exprs = [as_expr(names.numbered(operand, each._names)) for operand in operands]
            names.comparable((expr._names for expr in exprs), user)
            return exprs
    return map(as_expr, operands)


def negate(expr: Expr) -> Expr:
    """Push a negation inwards, where it costs a backend nothing."""
    if isinstance(expr, Apply):
        if expr.op in ("==", "!="):
            return Apply("!=" if expr.op == "==" else "==", expr.operands)
        if expr.op in ("<=", "<"):
            return Apply("<" if expr.op == "<=" else "<=", expr.operands[::-1])
        if expr.op in ("min", "max") and all(map(is_condition, expr.operands)):
            return Apply("max" if expr.op == "min" else "min", [negate(each) for each in expr.operands])
    if isinstance(expr, Reduce) and expr.op in ("min", "max") and is_condition(expr.operand):
        return Reduce("max" if expr.op == "min" else "min", negate(expr.operand), 1 - expr.neutral)
    return 1 - expr


def is_condition(expr: Expr) -> bool:
    return expr._low >= 0 and expr._high <= 1


def condition(operand: Operand, user: str) -> Expr:
    expr = as_expr(operand)
    if not is_condition(expr):
        raise ModelError(
            f"{user} needs a condition, but got a number from {expr._low} to {expr._high}; compare it with something, "
            "and put comparisons in brackets, as in (a == 1) | (b == 2)"
        )
    return expr


def as_expr(operand: Operand) -> Expr:
    """Take an expression, a whole number, an array or a nested list of any of them."""
    if isinstance(operand, Expr):
        return operand
    if type(operand) is int:
        return _number(operand)
    if isinstance(operand, np.ndarray) and operand.dtype == object and any(isinstance(e, Expr) for e in operand.flat):
        return as_expr(operand.tolist())
    if isinstance(operand, Mapping):
        raise ModelError("a dict stands where an array goes; give its .values()")
    if isinstance(operand, (int, np.ndarray, np.generic, range, str)) or not hasattr(operand, "__iter__"):
        return Constant(integers(operand))
    items = list(operand)
    if all(isinstance(item, int) for item in items):
        return Constant(integers(items))
    return shapes.stack([as_expr(item) for item in items])


@lru_cache(maxsize=1024)
def _number(value: int) -> Constant:
    """Rules that are stated in a loop use the same few numbers over and over."""
    return Constant(integers(value))
