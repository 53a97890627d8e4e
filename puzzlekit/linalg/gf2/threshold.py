"""The nearest word of a code whose places fall into low-rank groups, by a form of Fagin's threshold algorithm.

A word's score is the sum of its groups' scores, and the values of any two groups fix the word but for a few bits. The
groups' lists of values are read side by side, best first, and each value is tried with those read before it. A word
that has not been met has at most one value among those read, which bounds its score. The search ends when the best
word reaches that bound.
"""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import from_int, linear_map, pack, unpack
from puzzlekit.linalg.gf2.codes import Code, systematic
from puzzlekit.linalg.gf2.groups import Group
from puzzlekit.linalg.gf2.processor import on_all_cores
from puzzlekit.linalg.gf2.walsh import weigh_all

FIRST_DEPTH = 64
TILE_PAIRS = 1 << 18
BATCH_WORDS = 32


def threshold_search(code: Code, groups: list[Group], deadline: Deadline) -> Iterator[int]:
    """End once the best word is proven nearest. Yields the work done."""
    for index, group in enumerate(groups):
        for share, work in group.tabulate(deadline):
            code.progress = f"scoring the parts of 2^{code.dimension} solutions: {(index + share) / len(groups):.0%}"
            yield work
    joins = {pair: Join(code, groups, *pair, deadline) for pair in permutations(range(len(groups)), 2)}
    depth = 0
    while True:
        unread = [int(group.scores[min(depth, len(group.scores) - 1)]) for group in groups]  # the most they can score
        bound = sum(unread) + max(int(group.scores[0]) - most for group, most in zip(groups, unread, strict=True))
        if (gap := code.cost - (code.total - bound + 1) // 2) <= 0:
            return
        if depth >= max(len(group.scores) for group in groups):
            break
        code.progress = f"proving: the best so far is within {gap:,} of the optimum"
        deeper = depth + FIRST_DEPTH + depth // 8
        for (new, old), join in joins.items():
            yield join.try_pairs(slice(depth, deeper), deeper if old < new else depth, sum(unread) - unread[old])
        depth = deeper
    yield from weigh_all(code, deadline)  # the lists were too short


class Join:
    """The words that a value of one group makes with a value of another."""

    def __init__(self, code: Code, groups: list[Group], new: int, old: int, deadline: Deadline) -> None:
        self.code, self.new, self.old, self.deadline = code, groups[new], groups[old], deadline
        self.others = [group for group in groups if group not in (self.new, self.old)]
        self.keys = pack(code.generator.T)[:, 0]
        # Row i of `inverse` is a choice that sets bit i of the two values. Where the groups overlap, values that
        # disagree there give some other word, which does no harm.
        width = self.new.rank + self.old.rank
        rows, pivots = systematic(np.hstack([self.new.reading, self.old.reading]), deadline)
        choices, inverse = unpack(rows, width + code.dimension)[:, width:], np.zeros((width, code.dimension), np.uint8)
        inverse[pivots[pivots < width]] = choices[pivots < width]
        self.from_new, self.from_old = map(linear_map, np.split(inverse, [self.new.rank]))
        self.open = linear_map(choices[pivots >= width])(np.arange(1 << np.count_nonzero(pivots >= width)))

    def try_pairs(self, fresh: slice, depth: int, rest: int) -> int:
        """Try `fresh` values with the old group's first `depth`, to which the other groups add at most `rest`."""
        code, record = self.code, self.code.total - 2 * self.code.cost
        count = int(np.count_nonzero(self.old.scores[:depth] > record - rest))
        left, right = (self.from_new(self.new.values[fresh])[:, None] ^ self.open).ravel(), self.old.values[:count]
        if not (count and len(left)):
            return 0
        right, left_scores = self.from_old(right), self.new.scores[fresh].repeat(len(self.open))
        lookups = [(group.bounds, group.bucket(left), group.bucket(right)) for group in self.others]
        left_scores = left_scores if code.total < 2**15 else left_scores.astype(np.int64)  # so that sums fit
        step = TILE_PAIRS // count + 1

        def best_in_tile(top: int) -> tuple[int, int]:
            tile, best = slice(top, top + step), (record, 0)
            bounds = left_scores[tile, None] + self.old.scores[:count]
            for table, left_buckets, right_buckets in lookups:
                bounds += table.take(left_buckets[tile, None] ^ right_buckets)
            # Few words pass their bound. Those are scored in full, the most promising first.
            passed = np.flatnonzero(bounds > record)
            passed = passed[np.argsort(-bounds.flat[passed], kind="stable")]
            self.deadline.check()
            while len(passed) and bounds.flat[passed[0]] > best[0]:
                batch, passed = np.split(passed, [BATCH_WORDS])
                words = (left[top + batch // count] ^ right[batch % count]).view(np.uint64)
                scores = (
                    code.amplitudes.sum() - 2 * (np.bitwise_count(words[:, None] & self.keys) & 1) @ code.amplitudes
                )
                best = max(best, (int(scores.max()), int(words[scores.argmax()])))
                self.deadline.check()
            return best

        score, choice = max(on_all_cores(best_in_tile, range(0, len(left), step)))
        code.offer(from_int(choice, code.dimension), (code.total - score) // 2)
        return 200_000 + 6 * len(left) * count
