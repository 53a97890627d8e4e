"""A choice among placements, tied to the answer: an exact cover of the board, or of its true cells.

There is a helper flag for each placement. The flags that cover a cell add up to that cell, or to 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import InputError, ModelError
from puzzlekit.model import nodes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Meaning, Model
from puzzlekit.model.places import Cell, Groups
from puzzlekit.puzzle.grid import Grid

FEW = 80
"""An owner with more placements than this seldom has a cell that all of them cover."""


@dataclass(frozen=True, eq=False)
class Pieces:
    """Placements as flat arrays. Each one's cells stand together in `cells`, in reading order."""

    grid: Grid
    cells: Ints
    placement: Ints
    """For each entry of `cells`, the placement that it belongs to."""
    owners: Ints
    owner_count: int
    shapes: Ints
    names: Sequence[str]
    anchors: Sequence[Cell] = ()
    """In a matching, the cell of each owner."""

    def cells_of(self, placement: int) -> tuple[Cell, ...]:
        start, stop = np.searchsorted(self.placement, [placement, placement + 1])
        return tuple(Cell(*divmod(flat, self.grid.cols)) for flat in self.cells[start:stop].tolist())

    def name(self, placement: int) -> str:
        """What a hint calls it, such as "the rectangle from r1c1 to r2c3"."""
        cells, noun = self.cells_of(placement), self.names[self.shapes[placement]]
        if self.anchors:
            return f"the {noun} at {cells[0]} for {self.anchors[self.owners[placement]]}"
        rows, cols = zip(*cells, strict=True)
        if len(cells) == len(set(rows)) * len(set(cols)) > 1:
            return f"the {noun} from {cells[0]} to {cells[-1]}"
        return f"the {noun} on {' '.join(map(str, cells))}"


class Cover:
    """The placements that are chosen. `chosen` has a flag for each placement."""

    def __init__(self, model: Model, pieces: Pieces) -> None:
        self._model, self._pieces, self._name = model, pieces, f"placements {len(model._blocks)}"
        self._filled: Expr | None = None
        self._first_rule = len(model._rules)
        self.chosen = model.helper(self._name, len(pieces.owners))

    @property
    def counts(self) -> Expr:
        """For each owner, how many of its placements are chosen."""
        pieces = self._pieces
        return _gathered(self.chosen, np.arange(self.chosen.size), pieces.owners, pieces.owner_count).sum(axis=1)

    @property
    def shapes(self) -> Expr:
        """For each cell, and each shape along a new last axis, whether a chosen placement of that shape covers it."""
        pieces, kinds = self._pieces, len(self._pieces.names)
        keys, count = pieces.cells * kinds + pieces.shapes[pieces.placement], pieces.grid.rows * pieces.grid.cols
        return _gathered(self.chosen, pieces.placement, keys, count * kinds).any(axis=1).reshape(*pieces.grid.shape, -1)

    def touching(self, diagonal: bool = False) -> Expr:
        """For each cell, whether it is next to a chosen placement and no part of that one."""
        pieces, grid = self._pieces, self._pieces.grid
        count, near = grid.rows * grid.cols, grid.neighbours(diagonal=diagonal).index[pieces.cells]
        halo = np.setdiff1d(
            (pieces.placement[:, None] * count + near)[near >= 0], pieces.placement * count + pieces.cells
        )
        return _gathered(self.chosen, halo // count, halo % count, count).any(axis=1).reshape(*grid.shape)

    def one_each(self, sentence: str | Callable[..., str], each: Sequence[Any]) -> None:
        """Require one placement for each owner. The sentence is filled in from `each`, which has an item for each."""
        if self._filled is not None and not self._pieces.anchors:
            self._overlaps(self._filled, sentence, each)
        self._model.rule(sentence, self.counts == 1, each=each)

    def _overlaps(self, filled: Expr, sentence: str | Callable[..., str], each: Sequence[Any]) -> None:
        """A cell is filled if all of an owner's remaining placements cover it. That is implied, but hard to derive."""
        pieces, count, model = self._pieces, self._pieces.grid.rows * self._pieces.grid.cols, self._model
        is_few = np.bincount(pieces.owners, minlength=pieces.owner_count)[pieces.owners] <= FEW
        options = _index(np.flatnonzero(is_few), pieces.owners[is_few], pieces.owner_count)
        owner, cell = np.divmod(
            np.unique((pieces.owners[pieces.placement] * count + pieces.cells)[is_few[pieces.placement]]), count
        )
        covers = np.isin(options[owner] * count + cell[:, None], pieces.placement * count + pieces.cells)
        missing = self.chosen[Groups(self.chosen.shape, np.where(covers, -1, options[owner]))].sum(axis=1)
        model.rule(sentence, missing + filled[cell] >= 1, each=[each[at] for at in owner.tolist()])
        if (meaning := model._meanings[self._name]).ties.stop == model._rules[-1].start:
            ties = range(meaning.ties.start, model._rules[-1].stop)
            model._meanings = {**model._meanings, self._name: meaning._replace(ties=ties)}

    def _fill(self, cells: Expr, sentence: str | Callable[..., str], lack: str) -> "Cover":
        pieces = self._pieces
        if cells.shape != pieces.grid.shape:
            raise ModelError(f"the cells have shape {cells.shape}, but the placements are on {pieces.grid.shape}")
        flags = self._filled = nodes.condition(cells, "fill()").ravel()
        each = pieces.grid.each(np.ones(cells.shape, bool))
        self._model.rule(sentence, self._covering() == flags, each=each)
        return self._tied(flags, pieces.cells, pieces.placement, [(0, lack)])

    def _divide(self, borders: tuple[Expr, Expr], noun: str) -> "Cover":
        pieces, grid = self._pieces, self._pieces.grid
        pairs, parted, count = grid.pairs(), nodes.Join(list(borders)), grid.rows * grid.cols
        # Each edge is met from both of its cells: as their first, and as their second.
        edge_at = np.full((4, count), -1)
        is_down = np.arange(len(pairs)) >= borders[0].size
        for side in (0, 1):
            edge_at[2 * side + is_down, pairs.index[:, side]] = np.arange(len(pairs))
        way, entry = np.nonzero(edge_at[:, pieces.cells] >= 0)
        edge, placement, end = edge_at[way, pieces.cells[entry]], pieces.placement[entry], way // 2
        keys, facing = pieces.placement * count + pieces.cells, placement * count + pairs.index[edge, 1 - end]
        inside = keys[np.searchsorted(keys, facing).clip(max=len(keys) - 1)] == facing

        def having(kept: np.ndarray) -> Expr:
            return _gathered(self.chosen, placement[kept], edge[kept], len(pairs)).sum(axis=1)

        rule = self._model.rule
        rule("{} lies in one " + noun, self._covering() == 1, each=grid.each(np.ones(grid.shape, bool)))
        rule(
            f"a border parts {{}} and {{}} unless one {noun} has both",
            having(inside & (end == 0)) == ~parted,
            each=pairs,
        )
        for side in (0, 1):  # these follow from the two above, but let a border rule out placements at once
            rule(
                f"a border parts {{}} and {{}} only where a {noun} ends",
                having(~inside & (end == side)) == parted,
                each=pairs,
            )
        lacks = [(1, f"no {noun} that still fits lies across it"), *[(0, f"no {noun} that still fits ends there")] * 2]
        needed = edge + np.where(inside, 0, 1 + end) * len(pairs)
        return self._tied(nodes.Join([~parted, parted, parted]), needed, placement, lacks)

    def _covering(self) -> Expr:
        pieces = self._pieces
        return _gathered(self.chosen, pieces.placement, pieces.cells, pieces.grid.rows * pieces.grid.cols).sum(axis=1)

    def _tied(self, conditions: Expr, needed: Ints, placement: Ints, lacks: list[tuple[int, str]]) -> "Cover":
        """Tell the model which of the conditions on the answer each placement needs.

        The latest rules have a member for each condition. `lacks` has, for each of those rules, the value that its
        answer takes when no placement is left, and the words for that.
        """
        count, rules = self.chosen.size, self._model._rules
        first = rules[-len(lacks)].start

        def lack(member: int, value: int) -> str | None:
            if not 0 <= member - first < conditions.size:
                return None
            lacking, words = lacks[(member - first) * len(lacks) // conditions.size]
            return words if value == lacking else None

        meaning = Meaning(
            self._pieces.name,
            lambda: _gathered(conditions, needed, placement, count).all(axis=1),
            range(rules[self._first_rule].start, rules[-1].stop),
            lambda flag: (first + np.unique(needed[placement == flag])).tolist(),
            lack,
            self._pieces.owners,
        )
        self._model._meanings = {**self._model._meanings, self._name: meaning}
        return self


def _gathered(values: Expr, entries: Ints, keys: Ints, count: int) -> Expr:
    """A row for each key below `count`, with the `entries` of the values that have that key."""
    return values[Groups(values.shape, _index(entries, keys, count))]


def _index(entries: Ints, keys: Ints, count: int) -> Ints:
    sizes = np.bincount(keys, minlength=count)
    if count * sizes.max(initial=0) > 10 * limits.PLACED_CELLS:
        raise InputError(f"the board is too open for its size: placements are limited to {limits.PLACED_CELLS:,} cells")
    index = np.full((count, sizes.max(initial=0)), -1)
    index[np.arange(index.shape[1]) < sizes[:, None]] = entries[np.argsort(keys, kind="stable")]
    return index
