"""Several searches for the nearest words. They take turns by counted work, so the clock never affects a result."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.codes import Code
from puzzlekit.linalg.gf2.groups import low_rank_groups
from puzzlekit.linalg.gf2.information_sets import brouwer_zimmermann, random_search
from puzzlekit.linalg.gf2.threshold import threshold_search
from puzzlekit.linalg.gf2.walsh import SMALL_DIMENSION, weigh_all

LARGEST_DIMENSION = 52
"""Past this, weighing every word would take months."""

QUICK_RANK = 24
"""Groups up to this rank are tabulated in a moment."""


class Search(NamedTuple):
    """`steps` yields the work that it does, and by ending it proves `code`, if it has one."""

    code: Code | None
    steps: Iterator[int]
    share: int
    wait: int = 0
    """The work for each share that the others do before this one starts."""


class Portfolio:
    """The searches that suit each code. Without `prove`, those that could not finish in a moment are left out."""

    def __init__(self, codes: list[Code], prove: bool, deadline: Deadline, grid: tuple[int, int] | None = None) -> None:
        self.codes, self.prove, self.deadline = codes, prove, deadline
        self.unproven = {code for code in codes if code.cost}
        self.is_hard = False
        """Whether some code has no quick proof, so that heuristics are worth their time."""
        self.searches: list[Search] = []
        for code in (code for code in codes if code.cost):
            if code.dimension <= SMALL_DIMENSION:
                self.searches.append(Search(code, weigh_all(code, deadline), 16))
                continue
            groups = low_rank_groups(code, grid[1], deadline) if grid else []
            is_quick = bool(groups) and max(group.rank for group in groups) <= QUICK_RANK
            self.searches.append(Search(code, brouwer_zimmermann(code, deadline), 2))
            if is_quick or (groups and prove):
                wait = 0 if is_quick else 40_000_000  # a proof that is cut short should still give a good answer
                self.searches.append(Search(code, threshold_search(code, groups, deadline), 32, wait))
            elif prove and code.dimension <= LARGEST_DIMENSION:
                self.searches.append(Search(code, weigh_all(code, deadline), 16))
            if not is_quick:
                self.searches.append(Search(code, random_search(code, deadline), 1))
                self.is_hard = True

    @property
    def cost(self) -> int:
        return sum(code.cost for code in self.codes)

    def run(self) -> Iterator[int]:
        """Until all codes are proven, step whichever search has had least for its share, and yield its work."""
        queue = sorted((search.wait, index) for index, search in enumerate(self.searches))
        while self.unproven:
            self.deadline.check()
            used, index = heapq.heappop(queue)
            code, steps, share, _ = self.searches[index]
            if code and code not in self.unproven:
                continue
            work = next(steps, None)
            if code and (work is None or code.cost == 0):
                self.unproven.remove(code)
            elif work is not None:
                heapq.heappush(queue, (used + work // share, index))
            yield work or 0
