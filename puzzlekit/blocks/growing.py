"""The rules that make one piece of the chosen parts of a zone, where its pieces are too many to list."""

import numpy as np

from puzzlekit.blocks.placed import Growth, Placed, gathered
from puzzlekit.errors import ModelError
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.pieces import pieces
from puzzlekit.model.expr import Expr
from puzzlekit.model.functions import implies
from puzzlekit.model.model import Model
from puzzlekit.model.nodes import Join, as_expr
from puzzlekit.model.places import Groups


class Parts:
    """A family has a piece just if the flag of its root is true. A further flag says which of its zones that is in."""

    def __init__(self, model: Model, placed: Placed, growth: Growth, chosen: Expr) -> None:
        self._model, self._placed, self._growth, self._flags = model, placed, growth, chosen[placed.listed :]
        self._counts = np.bincount(growth.families)
        self._roots = self._counts.cumsum() - self._counts
        self._most = np.zeros_like(self._counts)
        np.maximum.at(self._most, growth.zones[:, 0], growth.zones[:, 2])
        self._size: Expr | None = None

    def form_pieces(self, noun: str) -> None:
        model, growth, flags, roots = self._model, self._growth, self._flags, self._roots
        (family, least, most), parts = growth.zones.T, np.arange(flags.size)
        used = model.helper(f"zones {len(model._blocks)}", len(family))
        holds = f"the {noun} at {{}} holds what it must"
        in_use = gathered(used, np.arange(used.size), family, len(roots)).sum(axis=1)
        model.rule(holds, in_use == flags[roots], each=self._cells(roots))
        zone, seed = growth.seeds.T
        model.rule(holds, used[zone] <= flags[seed], each=self._cells(roots[family[zone]]))
        in_reach = gathered(used, growth.members[:, 0], growth.members[:, 1], flags.size).sum(axis=1)
        model.rule(f"the {noun} at {{}} stays in reach", flags <= in_reach, each=self._cells(roots[growth.families]))

        others = np.setdiff1d(parts, roots)
        tails, heads = np.concatenate([growth.edges, growth.edges[:, ::-1]]).T
        beside = gathered(flags, heads, tails, flags.size)[others].sum(axis=1)
        whole = self._cells(roots[growth.families[others]])
        model.rule(f"the {noun} at {{}} is in one piece", flags[others] <= beside, each=whole)
        rooted = pieces(Join([flags, as_expr(1)])[np.where(np.isin(parts, roots), flags.size, parts)], growth.edges)
        limits = [int(size) if size < count else "?" for size, count in zip(self._most, self._counts, strict=True)]
        is_whole = (
            rooted.hold_one_each(roots.tolist(), limits) if set(limits) != {"?"} else rooted.reach(roots.tolist())
        )
        model.rule(f"each {noun} is in one piece", is_whole)

        if len(bounded := np.flatnonzero((least > 1) | (most < self._counts[family]))):
            size, each = self._sizes()[family[bounded]], self._cells(roots[family[bounded]])
            for fits in size >= least[bounded], size <= most[bounded]:
                model.rule(f"the {noun} at {{}} has a size that it may have", implies(used[bounded], fits), each=each)

    def miss_size(self, parts: Ints, sizes: Ints) -> Expr:
        """For each of the parts, whether it is in a piece with another number of cells than its size."""
        widths, families = np.bincount(self._placed.placement)[self._placed.listed :], self._growth.families
        if (widths != widths[self._roots[families]]).any():
            raise ModelError("have_size() needs zones in which every cell has a twin, or none has")
        return self._flags[parts] & (self._sizes()[families[parts]] * widths[parts] != sizes)

    def _sizes(self) -> Expr:
        """For each family, how many of its parts are chosen."""
        if self._size is None:
            model, families = self._model, self._growth.families
            self._size = model.helper(f"sizes {len(model._blocks)}", len(self._most), range(self._most.max() + 1))
            in_order = np.argsort(self._cells(np.arange(len(families))).index[:, 0])  # neighbours are counted together
            chosen = gathered(self._flags, in_order, families[in_order], len(self._most)).sum(axis=1)
            model.rule("the size at {} counts its cells", self._size == chosen, each=self._cells(self._roots))
        return self._size

    def _cells(self, parts: Ints) -> Groups:
        """The first cell of each part, as a rule's `each`."""
        placed = self._placed
        return Groups(placed.grid.shape, placed.cells[np.searchsorted(placed.placement, placed.listed + parts), None])
