"""The two pluggy hooks. A plugin is an entry point in the group `puzzlekit` whose module implements either."""

from collections.abc import Iterable

import pluggy

hookspec = pluggy.HookspecMarker("puzzlekit")
hookimpl = pluggy.HookimplMarker("puzzlekit")


@hookspec
def puzzlekit_puzzles() -> Iterable[type]:
    """Return subclasses of `Puzzle`."""
    raise NotImplementedError


@hookspec
def puzzlekit_backends() -> Iterable[type]:
    """Return subclasses of `Backend`."""
    raise NotImplementedError
