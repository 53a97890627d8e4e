"""The two pluggy hooks. A plugin is an entry point in the group `puzzlekit` whose module implements either.

A puzzle may have hooks of its own too, named `puzzlekit_KIND_WHAT`, which it reads with `registry.extensions`.
"""

from collections.abc import Iterable

import pluggy

FILE_MODULE = "puzzlekit_file_"
"""What the name of a one-file plugin's module starts with. No other process could import such a module by name."""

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
