"""Several searches for the nearest words. They take turns by counted work, so the clock never affects a result."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.codes import Code
from puzzlekit.linalg.gf2.information_sets import brouwer_zimmermann, random_search, weigh_slices
from puzzlekit.linalg.gf2.walsh import SMALL_DIMENSION, weigh_all

LARGEST_DIMENSION = 52
"""Past this, weighing every word would take months."""


class Search(NamedTuple):
    """`steps` yields the work that it does, and by ending it proves `code`, if it has one."""

    code: Code | None
    steps: Iterator[int]
    share: int


class Portfolio:
    """The searches that suit each code. Without `prove`, those that need a compiler are left out."""

    def __init__(self, codes: list[Code], prove: bool, deadline: Deadline) -> None:
        self.codes, self.prove, self.deadline = codes, prove, deadline
        self.unproven = {code for code in codes if code.cost}
        self._hardest = max(codes, key=lambda code: code.dimension, default=None)
        self._searches: list[Search] = []
        for code in codes:
            if code.dimension > SMALL_DIMENSION:
                self._searches.append(Search(code, brouwer_zimmermann(code, deadline), 2))
                self._searches.append(Search(code, random_search(code, deadline), 1))
            if code.dimension <= (LARGEST_DIMENSION if prove else SMALL_DIMENSION):
                self._searches.append(Search(code, weigh_all(code, deadline), 16))
            elif prove:
                self._searches.append(Search(code, weigh_slices(code, deadline), 2))

    @property
    def cost(self) -> int:
        return sum(code.cost for code in self.codes)

    @property
    def is_small(self) -> bool:
        return all(code.dimension <= SMALL_DIMENSION for code in self.unproven)

    @property
    def progress(self) -> str:
        code = self._hardest
        if code is None or not self.prove or code.dimension <= SMALL_DIMENSION:
            return ""
        if code.dimension > LARGEST_DIMENSION:
            return f"searching 2^{code.dimension} solutions for a better one"
        return f"weighed {code.weighed:.1%} of 2^{code.dimension} solutions"

    def add_heuristic(self, steps: Iterator[int]) -> None:
        """Add a search that proves nothing."""
        self._searches.append(Search(None, steps, 4))

    def run(self) -> Iterator[int]:
        """Until all codes are proven, step whichever search has had least for its share, and yield its work."""
        queue = [(0, index) for index in range(len(self._searches))]
        while self.unproven:
            self.deadline.check()
            used, index = heapq.heappop(queue)
            code, steps, share = self._searches[index]
            if code and code not in self.unproven:
                continue
            work = next(steps, None)
            if code and (work is None or code.cost == 0):
                self.unproven.remove(code)
            elif work is not None:
                heapq.heappush(queue, (used + work // share, index))
            yield work or 0
