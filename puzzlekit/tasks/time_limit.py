"""The decorator that makes a verb's `timeout` cover all of its work, whether or not that looks at the clock."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from puzzlekit.deadline import Deadline, within
from puzzlekit.errors import Undecided

P = ParamSpec("P")
R = TypeVar("R")


def time_limited(undecided: Callable[[Any], Any] | None = None) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """If time runs out, the verb returns what `undecided` makes of its first argument, or else raises `Undecided`."""

    def decorate(verb: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(verb)

        @wraps(verb)
        def limited(*args: P.args, **kwargs: P.kwargs) -> R:
            given = signature.bind(*args, **kwargs).arguments
            try:
                return within(Deadline(given.get("timeout")), partial(verb, *args, **kwargs))
            except Undecided:
                if undecided is None:
                    raise
                result: R = undecided(next(iter(given.values())))
                return result

        return limited

    return decorate
