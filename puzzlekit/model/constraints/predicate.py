"""The predicate constraint: f(x[0], ..., x[n−1]) is true, for a Python function f."""

import itertools
import math
from collections.abc import Callable, Sequence

from puzzlekit.errors import ModelError, PuzzlekitError
from puzzlekit.model import shapes
from puzzlekit.model.arguments import integers
from puzzlekit.model.constraints.base import Global, Workspace
from puzzlekit.model.constraints.table import Table
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import as_expr
from puzzlekit.model.value_sets import possible_values

NESTED_CASES = 100_000
"""The most cases of a predicate that is part of a larger condition, where it has to be listed as a table."""


def predicate(function: Callable[..., object], *arguments: Operand) -> Expr:
    """`function`, called with an int or a name for each argument, returns true. Arrays go entry by entry."""
    if not callable(function):
        raise ModelError("predicate() starts with its function, as in predicate(lambda a, b: a % b == 0, x, y)")
    listed = [as_expr(argument) for argument in arguments]
    return Predicate(shapes.stack(listed, axis=-1), function, listed)


class Predicate(Global):
    name = "predicate()"

    def __init__(self, operand: Expr, function: Callable[..., object], arguments: Sequence[Expr]) -> None:
        super().__init__(operand)
        self._calls_python = True
        self.function = function
        self.arguments = arguments

    def holds(self, *values: int) -> bool:
        """Call the author's function, and say which call it was if that fails."""
        given = values if self.operand._names is None else list(map(_shown, self.arguments, values))
        try:
            return bool(self.function(*given))
        except PuzzlekitError:
            raise
        except Exception as error:
            call = f"{getattr(self.function, '__name__', 'function')}({', '.join(map(str, given))})"
            raise ModelError(
                f"the predicate {call} raised {error!r}; it must judge all values in the domains"
            ) from error

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        choices = list(map(possible_values, self.arguments))
        if math.prod(len(each[: NESTED_CASES + 1]) for each in choices) > NESTED_CASES:
            raise ModelError(
                "a predicate with so many cases must be a rule of its own; move the logic into its function"
            )
        allowed = [case for case in itertools.product(*choices) if self.holds(*case)]
        return Table(rows, integers(allowed).reshape(len(allowed), len(choices)))


def _shown(argument: Expr, value: int) -> int | str:
    return ("", *argument._names)[value] if argument._names else value
