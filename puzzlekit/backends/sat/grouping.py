"""Sort ragged rows into rectangles, so that each rectangle can be encoded with one array operation."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.model.blocks import Flags, Ints


def by_length(groups: Ints, items: Ints, count: int) -> Iterator[tuple[Ints, Ints]]:
    """For each size of group: the groups, out of `count`, that have that size, and a row of items for each."""
    items = items[np.argsort(groups, kind="stable")]
    lengths = np.bincount(groups, minlength=count)
    starts = np.cumsum(lengths) - lengths
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        chosen = np.flatnonzero(lengths == length)
        yield chosen, items[starts[chosen, None] + np.arange(length)]


def by_count(marked: Flags) -> Iterator[tuple[Ints, Ints]]:
    """For each number of marks in a row: the rows that have so many, and the columns in which they have them."""
    rows, columns = np.nonzero(marked)
    return by_length(rows, columns, len(marked))


def alike(keys: Ints) -> list[Ints]:
    """The row numbers, in classes of equal rows."""
    varying = keys[:, (keys != keys[:1]).any(axis=0)]
    if not varying.size:
        return [np.arange(len(keys))] if len(keys) else []
    order = np.lexsort(varying.T)
    return np.split(order, np.flatnonzero((varying[order[1:]] != varying[order[:-1]]).any(axis=1)) + 1)


def runs_of(lengths: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths laid end to end: the run that each place is in, and how far into it."""
    owners = np.arange(len(lengths)).repeat(lengths)
    return owners, np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners]
