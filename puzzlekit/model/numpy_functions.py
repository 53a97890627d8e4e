"""What NumPy's own functions, such as `np.sum` and `np.rot90`, do when they are given an expression."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from puzzlekit.errors import ModelError
from puzzlekit.model import shapes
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
    instead = INSTEAD.get(name, "it with the expression's own operators and methods")
    raise ModelError(f"np.{name}() cannot take an expression; write {instead}")
