"""Groups of a code's places that depend on few bits of the choice, so that all their values can be scored.

Mod 2, the square of a stencil is the same stencil at twice the distance. So among the cells of a grid whose rows and
columns have given parities, a null vector is often one of a grid half the size. That is measured here, never assumed.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import linear_map, unpack
from puzzlekit.linalg.gf2.codes import Code, Indices, systematic
from puzzlekit.linalg.gf2.walsh import Spectrum
from puzzlekit.linalg.gf2.walsh_kernel import Table

SLACK_BITS = 4
"""A group's rank may pass half the dimension by this much, and two groups may leave this many bits open."""
BUCKET_BITS = 24
LISTED_VALUES = 1 << 21


class Group:
    """Some places of a code. A choice c gives them the value c @ `reading`, of `rank` bits, which fixes their score."""

    def __init__(self, code: Code, places: Indices, deadline: Deadline) -> None:
        rows, pivots = systematic(code.generator[:, places], deadline)
        self.rank = int(np.count_nonzero(pivots < len(places)))
        self.reading = code.generator[:, places[pivots[: self.rank]]]
        self._basis, self._amplitudes = unpack(rows[: self.rank], len(places)), code.amplitudes[places]

    def tabulate(self, deadline: Deadline) -> Iterator[tuple[float, int]]:
        """Score every value, yielding the share done and the work.

        Afterwards `values` has the best of them, in order of their `scores`. No choice c scores more than
        `bounds[bucket(c)]`, where a bucket is a value without the bits that would make the table too large.
        """
        spectrum = Spectrum(self._basis, self._amplitudes)
        dropped = max(0, self.rank - BUCKET_BITS)
        self.bucket = linear_map(np.delete(self.reading, range(spectrum.bits - dropped, spectrum.bits), axis=1))
        bounds = np.empty((1 << self.rank - spectrum.bits, 1 << spectrum.bits - dropped), spectrum.dtype)
        wanted, floor = min(LISTED_VALUES, 4 << 2 * self.rank // 3), np.iinfo(spectrum.dtype).min

        def visit(block: int, scores: Table) -> tuple[Indices, Table]:
            scores.reshape(1 << dropped, -1).max(axis=0, out=bounds[block])
            above = np.flatnonzero(scores > floor)
            return block << spectrum.bits | above, scores[above]

        found: list[tuple[Indices, Table]] = []
        for results, share in spectrum.scan(visit, deadline):
            found += results
            if share == 1 or sum(len(values) for values, _ in found) > 2 * wanted:
                values, scores = map(np.concatenate, zip(*found, strict=True))
                best = np.argsort(-scores, kind="stable")[:wanted]
                found, floor = [(values[best], scores[best])], scores[best[-1]] if len(best) == wanted else floor
            yield share, len(results) * min(spectrum.block_work, 2 << spectrum.bits)
        (self.values, self.scores), self.bounds = found[0], bounds.ravel()


def low_rank_groups(code: Code, width: int, deadline: Deadline) -> list[Group]:
    """The four parity classes of a grid, if each has about half the code's rank and any two have nearly all of it."""
    if code.dimension > 64 or code.weights.dtype == object:
        return []
    parities = code.unknowns // width % 2 * 2 + code.unknowns % width % 2
    groups = [Group(code, np.flatnonzero(parities == each), deadline) for each in range(4)]
    if not all(0 < group.rank <= code.dimension // 2 + SLACK_BITS for group in groups):
        return []
    joint = (np.hstack([first.reading, second.reading]) for first, second in combinations(groups, 2))
    open_bits = max(np.count_nonzero(systematic(each, deadline)[1] >= each.shape[1]) for each in joint)
    return groups if open_bits <= SLACK_BITS else []
