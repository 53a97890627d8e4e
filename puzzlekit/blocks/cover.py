"""A choice among placements, tied to the answer: an exact cover of the board, or of its true cells.

There is a helper flag for each placement. The flags that cover a cell add up to that cell, or to 1.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from puzzlekit.blocks.growing import Parts
from puzzlekit.blocks.placed import Placed, gathered, index_by
from puzzlekit.errors import ModelError
from puzzlekit.model import nodes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Meaning, Model
from puzzlekit.model.places import Groups
from puzzlekit.puzzle.grid import Cells

FEW = 80
"""An owner with more placements than this seldom has a cell that all of them cover."""


class Cover:
    """The placements that are chosen. `chosen` has a flag for each placement."""

    def __init__(self, model: Model, pieces: Placed) -> None:
        self._model, self._pieces, self._name = model, pieces, f"placements {len(model._blocks)}"
        self._filled: Expr | None = None
        self._first_rule = len(model._rules)
        self.chosen = model.helper(self._name, len(pieces.owners))
        self._parts = Parts(model, pieces, pieces.growth, self.chosen) if pieces.growth else None

    @property
    def counts(self) -> Expr:
        """For each owner, how many of its placements are chosen."""
        pieces = self._pieces
        roots = np.flatnonzero(pieces.roots == np.arange(self.chosen.size))
        return gathered(self.chosen, roots, pieces.owners[roots], pieces.owner_count).sum(axis=1)

    @property
    def shapes(self) -> Expr:
        """For each cell, and each shape along a new last axis, whether a chosen placement of that shape covers it."""
        pieces, kinds = self._pieces, len(self._pieces.names)
        keys, count = pieces.cells * kinds + pieces.shapes[pieces.placement], pieces.grid.rows * pieces.grid.cols
        return gathered(self.chosen, pieces.placement, keys, count * kinds).any(axis=1).reshape(*pieces.grid.shape, -1)

    def touching(self, diagonal: bool = False) -> Expr:
        """For each cell, whether it is next to a chosen placement and no part of that one."""
        pieces, grid = self._pieces, self._pieces.grid
        count, near = grid.rows * grid.cols, grid.neighbours(diagonal=diagonal).index[pieces.cells]
        halo = np.setdiff1d(
            (pieces.placement[:, None] * count + near)[near >= 0], pieces.placement * count + pieces.cells
        )
        return gathered(self.chosen, halo // count, halo % count, count).any(axis=1).reshape(*grid.shape)

    def have_size(self, sizes: Sequence[int], at: Cells) -> Expr:
        """For each of the cells `at`: any chosen piece that covers it has that many cells."""
        pieces = self._pieces
        clue, entry = pieces.entries_at(at)
        placement, wanted = pieces.placement[entry], np.array(sizes, np.int64)[clue]
        is_wrong = (placement < pieces.listed) & (np.bincount(pieces.placement)[placement] != wanted)
        wrong, keys = self.chosen[placement[is_wrong]], clue[is_wrong]
        if self._parts:
            grows = placement >= pieces.listed
            wrong = nodes.Join([wrong, self._parts.miss_size(placement[grows] - pieces.listed, wanted[grows])])
            keys = np.append(keys, clue[grows])
        return ~gathered(wrong, np.arange(len(keys)), keys, len(sizes)).any(axis=1)

    def have_sides(self, counts: Sequence[int], at: Cells) -> Expr:
        """For each of the cells `at`: any chosen piece that covers it has that many of its sides on its outline."""
        pieces = self._pieces
        if self._parts:
            raise ModelError("have_sides() needs pieces that are all listed, and these grow in zones")
        clue, entry = pieces.entries_at(at)
        placement, near = pieces.placement[entry], pieces.grid.neighbours().index[pieces.cells[entry]]
        sides = ((near < 0) | (pieces.covering_with(placement[:, None], near) < 0)).sum(axis=1)
        is_wrong = sides != np.array(counts, np.int64)[clue]
        return ~gathered(self.chosen, placement[is_wrong], clue[is_wrong], len(counts)).any(axis=1)

    def one_each(self, sentence: str | Callable[..., str], each: Sequence[Any]) -> None:
        """Require one placement for each owner. The sentence is filled in from `each`, which has an item for each."""
        if self._filled is not None and not self._pieces.anchors:
            self._overlaps(self._filled, sentence, each)
        self._model.rule(sentence, self.counts == 1, each=each)

    def _overlaps(self, filled: Expr, sentence: str | Callable[..., str], each: Sequence[Any]) -> None:
        """A cell is filled if all of an owner's remaining placements cover it. That is implied, but hard to derive."""
        pieces, count, model = self._pieces, self._pieces.grid.rows * self._pieces.grid.cols, self._model
        is_few = np.bincount(pieces.owners, minlength=pieces.owner_count)[pieces.owners] <= FEW
        options = index_by(np.flatnonzero(is_few), pieces.owners[is_few], pieces.owner_count)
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
        if self._parts:
            raise ModelError("pieces that grow in zones can only divide a board")
        flags = self._filled = nodes.condition(cells, "fill()").ravel()
        each = pieces.grid.each(np.ones(cells.shape, bool))
        self._model.rule(sentence, self._covering() == flags, each=each)
        return self._tied(flags, pieces.cells, pieces.placement, [(0, lack)])

    def _divide(self, borders: tuple[Expr, Expr], noun: str, holes: Cells) -> "Cover":
        pieces, grid, rule = self._pieces, self._pieces.grid, self._model.rule
        is_open, sides, count = ~grid.mask(holes).ravel(), grid.pairs().index, grid.rows * grid.cols
        if not is_open[pieces.cells].all():
            raise ModelError("a placement covers a hole; list only those that keep out of the holes")
        edges = np.flatnonzero(is_open[sides].all(axis=1))
        pairs, parted = Groups(grid.shape, sides[edges]), nodes.Join(list(borders))[edges]
        # Each edge is met from both of its cells: as their first, and as their second.
        edge_at = np.full((4, count), -1)
        for side in (0, 1):
            edge_at[2 * side + (edges >= borders[0].size), pairs.index[:, side]] = np.arange(len(pairs))
        way, entry = np.nonzero(edge_at[:, pieces.cells] >= 0)
        edge, placement, end = edge_at[way, pieces.cells[entry]], pieces.placement[entry], way // 2
        facing = pieces.covering_with(placement, pairs.index[edge, 1 - end])
        inside, ends = facing == placement, facing < 0
        unsure = ~inside & ~ends  # it depends on whether the piece grows that way

        def having(kept: np.ndarray) -> Expr:
            return gathered(self.chosen, placement[kept], edge[kept], len(pairs)).sum(axis=1)

        joins = f"{{}} and {{}} lie in the same {noun} just if no border parts them"
        ending = f"a border parts {{}} and {{}} only where a {noun} ends"
        # The last two follow from the first, but let a border rule out placements at once.
        ties = [(joins, inside, 0, ~parted), (ending, ends, 0, parted), (ending, ends, 1, parted)]
        rule("{} lies in one " + noun, self._covering()[is_open] == 1, each=grid.each(is_open.reshape(grid.shape)))
        if self._parts:
            met = unsure & (end == 0)
            one, other, link = self.chosen[placement[met]], self.chosen[facing[met]], ~parted[edge[met]]
            for a, b, c in (one, other, link), (other, link, one), (link, one, other):
                rule(joins, a + b - c <= 1, each=Groups(grid.shape, pairs.index[edge[met]]))
            for sentence, sure, side, outcome in ties:
                rule(sentence, having(sure & (end == side)) <= outcome, each=pairs)
        for sentence, sure, side, outcome in ties:
            possible = having((sure | unsure) & (end == side))
            rule(sentence, outcome <= possible if self._parts else possible == outcome, each=pairs)
        lacks = [(1, f"no {noun} that still fits lies across it"), *[(0, f"no {noun} that still fits ends there")] * 2]
        needed = edge + np.where(inside, 0, 1 + end) * len(pairs)
        self._tied(nodes.Join([~parted, parted, parted]), needed[~unsure], placement[~unsure], lacks, noun)
        if self._parts:
            self._parts.form_pieces(noun)
        return self

    def _covering(self) -> Expr:
        pieces = self._pieces
        return gathered(self.chosen, pieces.placement, pieces.cells, pieces.grid.rows * pieces.grid.cols).sum(axis=1)

    def _tied(
        self, conditions: Expr, needed: Ints, placement: Ints, lacks: list[tuple[int, str]], noun: str = "piece"
    ) -> "Cover":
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
            partial(self._pieces.name, noun=noun),
            lambda: gathered(conditions, needed, placement, count).all(axis=1),
            range(rules[self._first_rule].start, rules[-1].stop),
            lambda flag: (first + np.unique(needed[placement == flag])).tolist(),
            lack,
            self._pieces.owners,
        )
        self._model._meanings = {**self._model._meanings, self._name: meaning}
        return self
