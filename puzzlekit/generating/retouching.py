"""Change as few cells of a picture as it takes for its puzzle to have one solution.

Cells are changed one at a time, each the one of several that leaves the least in doubt. Then each change is taken back
if it can be, and any two are traded for one. The search is bounded, so the number is small but not proved the least.
"""

from itertools import combinations
from typing import Any, NamedTuple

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
MOST_TRIED = 600
"""Pictures that are tried before one is given up."""
TRADING_CELLS = 60_000
"""The cells, over all the pictures that are tried, that may be spent on trading changes."""


class _Trial(NamedTuple):
    changes: Changes
    position: Position
    doubtful: list[int]
    """The cells that reasoning leaves open, or none if the puzzle will do."""


class Retoucher:
    """With `by_single_rules` the puzzle must also need nothing harder."""

    def __init__(
        self, kind: Any, shaded: NDArray[np.bool_], by_single_rules: bool, chance: Chance, deadline: Deadline
    ) -> None:
        self._kind, self._shaded, self._by_single_rules = kind, shaded, by_single_rules
        self._chance, self._deadline = chance, deadline
        self._tried = 0

    def retouched(self) -> Puzzle | None:
        first = trial = self._trial(frozenset(), SEARCH_STEPS)
        while trial.doubtful:
            cells = [cell for cell in self._likeliest(trial) if cell not in trial.changes]
            if self._tried > MOST_TRIED or not cells:
                return None
            trial = self._best(trial, cells)
        return self._puzzle(self._fewer(trial.changes, first))

    def _best(self, start: _Trial, cells: list[int]) -> _Trial:
        trials: list[_Trial] = []
        for cell in cells[:WIDEST]:
            trials.append(self._trial(start.changes | {cell}))
            best = min(trials, key=lambda trial: len(trial.doubtful))
            if not best.doubtful or (len(trials) >= BREADTH and len(best.doubtful) < len(start.doubtful)):
                break
        return best

    def _fewer(self, changes: Changes, first: _Trial) -> Changes:
        for cell in sorted(changes):
            if len(changes) > 1 and not self._trial(changes - {cell}).doubtful:
                changes -= {cell}
        stop = self._tried + TRADING_CELLS // self._shaded.size
        while traded := self._traded(changes, first, stop):
            changes = traded
        return changes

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
        framed = np.pad(shaded, 1)
        beside = framed[:-2, 1:-1], framed[2:, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:]
        is_speck = np.all([each == shaded for each in beside], axis=0).ravel()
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
        puzzle: Puzzle = self._kind.of_picture(self._changed(changes))
        return puzzle
