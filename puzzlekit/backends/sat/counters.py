"""Totalizers for counts of literals that differ in length and in bound, all built together, one level at a time.

Encoding each group of like rows by itself costs more than solving does when nearly every row is unlike the others, as
the rooms of a puzzle are.
"""

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, TRUE, Cnf
from puzzlekit.model.blocks import Ints


def between(cnf: Cnf, literals: Ints, counts: Ints, least: Ints, most: Ints, when: Ints) -> None:
    """Where `when` holds, from `least` to `most` of a row's literals are true.

    The rows stand end to end in `literals`. Each has two or more, and 0 <= least <= most <= its count.
    """
    mirrored = np.where(most < counts, most, least) * 2 > counts  # then the false ones are the fewer to count
    least, most = np.where(mirrored, counts - most, least), np.where(mirrored, counts - least, most)
    cap = np.where(most < counts, most + 1, least)
    # A node is a number in unary: column t says that it is at least t. Empty leaves fill a row up to a power of two.
    left = 1 << np.ceil(np.log2(counts)).astype(np.int64)
    row = np.arange(len(counts)).repeat(left)
    sizes = (np.arange(len(row)) - (np.cumsum(left) - left)[row] < counts[row]).astype(np.int64)
    nodes = np.tile(np.array([TRUE, FALSE, FALSE], np.int32), (len(row), 1))
    nodes[sizes > 0, 1] = np.where(mirrored.repeat(counts), -literals, literals)
    while len(row):
        row, left, pairs, sizes = row[::2], left // 2, nodes.reshape(-1, 2, nodes.shape[1]), sizes.reshape(-1, 2)
        if (is_root := left[row] == 1).any():
            done = row[is_root]
            _bound(cnf, pairs[is_root], least[done], np.where(most < counts, most, 2 * counts)[done], when[done])
            row, pairs, sizes = row[~is_root], pairs[~is_root], sizes[~is_root]
        nodes, sizes = _added(cnf, pairs, sizes, cap[row])


def four_add_up(cnf: Cnf, nodes: Ints, totals: Ints, when: Ints) -> None:
    """Where `when` holds, each four numbers in unary have their total, which none of them passes by more than 1."""
    sizes = (nodes != FALSE).sum(axis=1) - 1
    cnf.expect(6 * int((sizes + 1).reshape(-1, 2).prod(axis=1).sum()))
    halves, _ = _added(cnf, nodes.reshape(-1, 2, nodes.shape[1]), sizes.reshape(-1, 2), (totals + 1).repeat(2))
    _bound(cnf, halves.reshape(-1, 2, halves.shape[1]), totals, totals, when)


def _added(cnf: Cnf, pairs: Ints, sizes: Ints, cap: Ints) -> tuple[Ints, Ints]:
    """The sum of each two nodes, which is not told apart above the cap, and the greatest value of each."""
    tops, steps = np.minimum(sizes.sum(axis=1), cap), np.arange(pairs.shape[2] - 1)
    sums = np.full((len(pairs), max(tops.max(initial=0) + 2, pairs.shape[2])), FALSE, np.int32)
    sums[:, : pairs.shape[2]] = pairs[:, 0]  # which is the sum if the second is empty
    node = np.flatnonzero(sizes[:, 1])
    at, t = np.nonzero(np.arange(sums.shape[1]) < tops[node, None])
    sums[node[at], t + 1] = cnf.fresh(len(t))
    first, second = np.moveaxis(steps <= sizes[node, :, None], 1, 0)
    at, i, j = np.nonzero(first[:, :, None] & second[:, None] & (steps[:, None] + steps <= tops[node, None, None]))
    node, total = node[at], i + j
    n, a, b = (each[total > 0] for each in (node, i, j))
    cnf.add(-pairs[n, 0, a], -pairs[n, 1, b], sums[n, a + b])
    n, a, b = (each[total < tops[node]] for each in (node, i, j))
    cnf.add(pairs[n, 0, a + 1], pairs[n, 1, b + 1], -sums[n, a + b + 1])
    return sums, tops


def _bound(cnf: Cnf, pairs: Ints, least: Ints, most: Ints, when: Ints) -> None:
    """The two halves of each row add up to something between its bounds."""
    last = pairs.shape[2] - 1
    steps, rows = np.arange(last), np.arange(len(pairs))[:, None]
    first, second = pairs[:, 0], pairs[:, 1]
    cnf.add(-when[:, None], -first[:, :-1], -second[rows, (most[:, None] + 1 - steps).clip(0, last)])
    cnf.add(-when[:, None], first[:, 1:], second[rows, (least[:, None] - steps).clip(0, last)])
