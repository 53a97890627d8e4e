"""Change as few cells of a picture as it takes for its puzzle to have one solution.

Cells are changed one at a time, each the one of several that leaves the least in doubt. That fails on thin lines, so
if it takes many changes, thickening the lines in doubt is tried too. Each change is taken back if it can be, and any
two are traded for one. The search is bounded, so the number is small but not proved the least.
"""

from itertools import combinations, cycle
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.position import QUICK_STEPS, SEARCH_STEPS, Position
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of

Changes = frozenset[int]
"""Cells, numbered in reading order."""

BREADTH, WIDEST = 8, 40
"""The cells that are compared for one change, and the most if none of those helps."""
FEW = 2
"""So few changes are not worth a second approach."""
CHANGING_CELLS, TRADING_CELLS = 200_000, 60_000
"""The cells, over all the pictures that are tried, that may go on making single changes, and on trading them."""


class _Trial(NamedTuple):
    changes: Changes
    position: Position
    doubtful: list[int]
    """The cells that reasoning leaves open, or none if the puzzle will do."""


class Retoucher:
    """With `by_single_rules` the puzzle must also need nothing harder."""

    def __init__(
        self, kind: type[Puzzle], shaded: NDArray[np.bool_], by_single_rules: bool, chance: Chance, deadline: Deadline
    ) -> None:
        self._kind, self._shaded, self._by_single_rules = kind, shaded, by_single_rules
        self._chance, self._deadline = chance, deadline
        self._tried = 0

    def retouched(self) -> Puzzle:
        first = self._trial(frozenset(), SEARCH_STEPS)
        changes = self._one_at_a_time(first)
        if changes is None or len(changes := self._needed(changes)) > FEW:
            thickened = self._needed(self._thickened(first))
            changes = thickened if changes is None or len(thickened) <= len(changes) else changes
        stop = self._tried + TRADING_CELLS // self._shaded.size
        while traded := self._traded(changes, first, stop):
            changes = traded
        return self._puzzle(changes)

    def _one_at_a_time(self, trial: _Trial) -> Changes | None:
        while trial.doubtful:
            cells = [cell for cell in self._likeliest(trial) if cell not in trial.changes]
            if self._tried * self._shaded.size > CHANGING_CELLS or not cells:
                return None
            trial = self._best(trial, cells)
        return trial.changes

    def _thickened(self, trial: _Trial) -> Changes:
        """Shade the doubtful cells beside shaded ones, a side at a time. At worst the whole board ends up shaded."""
        sides = cycle(range(4))
        while trial.doubtful:
            shaded = self._changed(trial.changes)
            edges = [np.flatnonzero(beside & ~shaded).tolist() for beside in _beside(shaded)]
            cells = set(edges[next(sides)])
            is_at_doubt = any(not set(edge).isdisjoint(trial.doubtful) for edge in edges)
            trial = self._trial(trial.changes | (cells.intersection(trial.doubtful) if is_at_doubt else cells))
        return trial.changes

    def _needed(self, changes: Changes) -> Changes:
        """Take changes back until none can go. While they go easily, ever more are tried together."""
        before = None
        while changes != before:
            before, waiting, stride = changes, self._chance.shuffled(sorted(changes)), 1.0
            while waiting and len(changes) > 1:
                fewer = changes.difference(tried := waiting[: int(stride)])
                if can_go := bool(fewer) and not self._trial(fewer).doubtful:
                    changes = fewer
                if can_go or len(tried) == 1:
                    del waiting[: len(tried)]
                stride = stride * 1.3 if can_go else max(stride / 4, 1)
        return changes

    def _best(self, start: _Trial, cells: list[int]) -> _Trial:
        trials: list[_Trial] = []
        for cell in cells[:WIDEST]:
            trials.append(self._trial(start.changes | {cell}))
            best = min(trials, key=lambda trial: len(trial.doubtful))
            if not best.doubtful or (len(trials) >= BREADTH and len(best.doubtful) < len(start.doubtful)):
                break
        return best

    def _traded(self, changes: Changes, first: _Trial, stop: int) -> Changes | None:
        """One cell that does the work of two. Two that are near each other are the likeliest to have one."""
        cols = self._shaded.shape[1]
        pairs = list(combinations(sorted(changes), 2))
        pairs.sort(key=lambda pair: abs(pair[0] // cols - pair[1] // cols) + abs(pair[0] % cols - pair[1] % cols))
        for pair in pairs:
            if self._tried >= stop:
                break
            rest = self._trial(kept) if (kept := changes.difference(pair)) else first
            others = sorted(set(range(self._shaded.size)).difference(rest.doubtful)) if len(pairs) == 1 else []
            for cell in rest.doubtful + others:
                if self._tried < stop and cell not in changes and not self._trial(kept | {cell}).doubtful:
                    return kept | {cell}
        return None

    def _likeliest(self, trial: _Trial) -> list[int]:
        """First the cells in which a second solution differs, and of those first the ones that make no speck."""
        shaded, answers = self._changed(trial.changes), trial.position.reasoner.program.answers
        rivals = [values[answers] != shaded.ravel() for values in trial.position.search(2, QUICK_STEPS)[0]]
        differs = np.any(rivals, axis=0) if rivals else np.zeros(shaded.size, bool)
        is_speck = np.all([each == shaded for each in _beside(shaded)], axis=0).ravel()
        return sorted(self._chance.shuffled(trial.doubtful), key=lambda cell: (not differs[cell], is_speck[cell]))

    def _trial(self, changes: Changes, steps: int = QUICK_STEPS) -> _Trial:
        self._tried += 1
        position = Position.of(model_of(self._puzzle(changes)), self._deadline)
        doubtful = np.searchsorted(position.reasoner.program.answers, position.reasoned().open_answers()).tolist()
        if doubtful and not self._by_single_rules:
            found, complete = position.search(2, steps)
            doubtful = [] if complete and len(found) == 1 else doubtful
        return _Trial(changes, position, doubtful)

    def _changed(self, changes: Changes) -> NDArray[np.bool_]:
        shaded = self._shaded.copy()
        shaded.flat[sorted(changes)] = ~shaded.flat[sorted(changes)]
        return shaded

    def _puzzle(self, changes: Changes) -> Puzzle:
        return self._kind.from_picture(self._changed(changes))


def _beside(shaded: NDArray[np.bool_]) -> list[NDArray[np.bool_]]:
    """For each cell, whether the one to its left is shaded, and likewise above it, to its right and below it."""
    framed = np.pad(shaded, 1)
    return [framed[1:-1, :-2], framed[:-2, 1:-1], framed[1:-1, 2:], framed[2:, 1:-1]]
