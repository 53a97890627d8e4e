"""What NumPy's own functions, such as `np.sum` and `np.rot90`, do when they are given an expression."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import nodes, shapes
from puzzlekit.model.expr import Expr

REDUCING = {"sum", "prod", "min", "max", "all", "any"}
REARRANGING = {"transpose", "reshape", "ravel", "diagonal", "flip", "fliplr", "flipud", "rot90", "roll"}
INSTEAD = {
    "where": "puzzlekit.where(test, then, otherwise)",
    "stack": "puzzlekit.stack(items)",
    "concatenate": "puzzlekit.stack([*first, *second])",
    "dot": "(weights * x).sum(axis=-1)",
    "count_nonzero": "(x != 0).sum()",
    "diag": "x.diagonal()",
    "isin": "x.isin(values)",
}


def call(function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Expr:
    name = function.__name__
    if args and isinstance(expr := args[0], Expr):
        if name in REDUCING:
            if len(args) > 2 or kwargs.keys() - {"axis"}:
                raise ModelError(f"on an expression, np.{name}() takes only an axis")
            reduced: Expr = getattr(expr, name)(*args[1:], **kwargs)
            return reduced
        if name in REARRANGING:
            return shapes.rearranged(expr, lambda index: function(index, *args[1:], **kwargs), f"np.{name}")
        if name == "pad":
            return padded(expr, *args[1:], **kwargs)
    instead = INSTEAD.get(name, "it with the expression's own operators and methods")
    raise ModelError(f"np.{name}() cannot take an expression; write {instead}")


def padded(expr: Expr, pad_width: Any, mode: str = "constant", constant_values: int = 0) -> Expr:
    """Cells beyond the edge let one rule serve the middle of a board and its sides."""
    if mode != "constant":
        return shapes.rearranged(expr, lambda index: np.pad(index, pad_width, _copying(mode)), "np.pad")
    filler = nodes.as_expr(constant_values)
    if filler.shape:
        raise ModelError("on an expression, np.pad() takes one value for all sides")
    return shapes.take(nodes.Join([expr, filler]), np.pad(shapes.positions(expr), pad_width, constant_values=expr.size))


def _copying(mode: str) -> Any:
    if mode not in ("edge", "reflect", "symmetric", "wrap"):
        raise ValueError(f"the mode {mode!r} would need the values")
    return mode
