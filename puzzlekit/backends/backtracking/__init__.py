"""The `backtracking` backend: a general depth-first search over bitset domains."""

from puzzlekit.backends.backtracking.backend import Backtracking
from puzzlekit.hooks import hookimpl

__all__ = ["Backtracking"]


@hookimpl
def puzzlekit_backends() -> list[type[Backtracking]]:
    return [Backtracking]
